package check

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// batch is the unit of parallel work: pieces in the order of the input, from one source or several.
type batch struct {
	pieces   []piece
	size     int
	outcomes []outcome

	done   chan struct{}
	partly chan struct{} // to have the outcomes so far collected, and to say that they are
}

// piece is a chunk of a file that has yet to be parsed, or objects that share a text. Without either it stands for a
// rendering's failures.
type piece struct {
	source  *source
	chunk   *tree.Chunk
	objects []*object.Object

	isOverBudget bool // its trees are freed once they have been judged
}

// groups yields the piece's objects, a large List in several groups.
func (p *piece) groups() iter.Seq[[]*object.Object] {
	if p.chunk != nil {
		return p.source.file.Groups(*p.chunk)
	}
	return func(yield func([]*object.Object) bool) { yield(p.objects) }
}

const batchBytes = 32 << 10

// inBatches works on the sources on all cores, and collects the batches in their order.
func inBatches(ctx context.Context, sources []*source, process, collect func(*batch)) {
	workers := runtime.GOMAXPROCS(0)
	work, ordered := make(chan *batch, workers), make(chan *batch, 4*workers)
	go func() {
		cut(ctx, sources, func(b *batch) { ordered <- b; work <- b })
		close(work)
		close(ordered)
	}()
	for range workers {
		go func() {
			for b := range work {
				process(b)
				close(b.done)
			}
		}()
	}
	for b := range ordered {
		for isDone := false; !isDone; {
			select {
			case <-b.done:
				isDone = true
				collect(b)
			case <-b.partly:
				collect(b)
				b.partly <- struct{}{}
			}
		}
	}
}

func newBatch() *batch { return &batch{done: make(chan struct{}), partly: make(chan struct{})} }

// handOver waits until the outcomes so far are collected, so that a List of any length has few at a time.
func (b *batch) handOver() {
	const many = 1000
	if len(b.outcomes) >= many {
		b.partly <- struct{}{}
		<-b.partly
		b.outcomes = b.outcomes[:0]
	}
}

// cut divides the sources into batches.
func cut(ctx context.Context, sources []*source, send func(*batch)) {
	b, unparsed := newBatch(), 0
	add := func(p piece, size int, isParsed bool) {
		if !isParsed {
			unparsed += size
			p.isOverBudget = unparsed > object.TreeBudget
		}
		b.pieces, b.size = append(b.pieces, p), b.size+size+1
		if b.size >= batchBytes {
			send(b)
			b = newBatch()
		}
	}
	for i := 0; i < len(sources) && ctx.Err() == nil; i++ {
		switch s := sources[i]; {
		case s.rendered != nil:
			add(piece{source: s, objects: s.twins[:1]}, len(s.rendered.Chunk().Text), s.rendered.IsParsed())
		case s.file == nil:
			add(piece{source: s}, 0, true)
		case s.file.IsParsed():
			s.prepareQuestions()
			for objects := range byText(s.file.Objects()) {
				add(piece{source: s, objects: objects}, min(len(objects[0].Chunk().Text), batchBytes), objects[0].IsParsed())
			}
		default:
			s.prepareQuestions()
			for chunk := range tree.Chunks(s.file.Data) {
				add(piece{source: s, chunk: &chunk}, len(chunk.Text), false)
				if ctx.Err() != nil {
					break
				}
			}
		}
	}
	send(b)
}

// byText yields the runs of objects that share a document.
func byText(objects []*object.Object) iter.Seq[[]*object.Object] {
	return func(yield func([]*object.Object) bool) {
		for len(objects) > 0 {
			count := 1
			for count < len(objects) && objects[count].SharesText(objects[0]) {
				count++
			}
			if !yield(objects[:count]) {
				return
			}
			objects = objects[count:]
		}
	}
}

// inParallel calls a function for each number below a count, on all cores.
func inParallel(count int, work func(i int)) {
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		group.Go(func() {
			for i := int(taken.Add(1)); i <= count; i = int(taken.Add(1)) {
				work(i - 1)
			}
		})
	}
	group.Wait()
}
