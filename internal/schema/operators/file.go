package operators

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/openapi"
)

// A data file is this line, a line of JSON (the head), and a heap of records.
// A record is its length and its bytes, is known by its offset, and is stored once. Since records
// refer to each other by offset, equal schemas are the same record, and any can be read without the rest.
const magic = "kubelore operators 1\n"

type head struct {
	Releases    []string `json:"releases"` // oldest first
	Provisional []string `json:"provisional,omitempty"`
	Kinds       []*Kind  `json:"kinds"`
	Timelines   []ref    `json:"timelines"` // for each kind, a list of its CRD in each release

	position map[string]int // in Releases
}

// link fills in what a head's JSON leaves out.
func (h *head) link(o *Operator) *head {
	h.position = make(map[string]int, len(h.Releases))
	for i, version := range h.Releases {
		h.position[version] = i
	}
	for i, k := range h.Kinds {
		k.Operator, k.timeline = o, h.Timelines[i]
	}
	return h
}

// ref is the offset of a record. 0 is none, which reads as an empty record.
type ref uint32

type heap string

func (h heap) text(r ref) string {
	c := cursor(h[r:])
	n := c.number()
	return string(c[:n])
}

// list reads a record that is nothing but references.
func (h heap) list(r ref) []ref {
	c := cursor(h.text(r))
	refs := make([]ref, 0, len(c)/2)
	for c != "" {
		refs = append(refs, ref(c.number()))
	}
	return refs
}

// unmarshal reads a record of JSON.
func (h heap) unmarshal(r ref, into any) {
	if r == 0 {
		return
	}
	if err := json.Unmarshal([]byte(h.text(r)), into); err != nil {
		panic("operators: a damaged record: " + err.Error()) // The data is embedded, and a test reads all of it.
	}
}

// cursor is what remains of a record.
type cursor string

func (c *cursor) number() uint32 {
	var n uint32
	for shift := 0; ; shift += 7 {
		b := (*c)[0]
		*c = (*c)[1:]
		n |= uint32(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

// heapWriter adds records to a heap.
type heapWriter struct {
	data []byte
	refs map[string]ref
}

func newHeapWriter() *heapWriter { return &heapWriter{data: []byte{0}, refs: map[string]ref{"": 0}} }

func (w *heapWriter) text(record string) ref {
	r, ok := w.refs[record]
	if !ok {
		r = ref(len(w.data))
		w.refs[record] = r
		w.data = append(binary.AppendUvarint(w.data, uint64(len(record))), record...)
	}
	return r
}

func (w *heapWriter) list(refs []ref) ref {
	var record []byte
	for _, r := range refs {
		record = binary.AppendUvarint(record, uint64(r))
	}
	return w.text(string(record))
}

// store is an operator's heap, with what has been decoded of it.
type store struct {
	heap
	facts    *ruleFile
	mu       sync.Mutex
	schemas  map[ref]*openapi.Schema
	keywords map[ref]*openapi.SchemaData
	digests  sync.Map // from a record to the digests of its CEL rules
}

func newStore(records heap, facts *ruleFile) *store {
	return &store{heap: records, facts: facts, schemas: map[ref]*openapi.Schema{}, keywords: map[ref]*openapi.SchemaData{}}
}

// Load reads an operator from the bytes of a data file, as the generator does before that file is embedded.
func Load(row Row, data []byte) (*Operator, error) {
	open := func() (io.Reader, error) { return bytes.NewReader(data), nil }
	if _, _, err := readHead(open); err != nil {
		return nil, err
	}
	return newOperator(row, open), nil
}

func newOperator(row Row, open func() (io.Reader, error)) *Operator {
	o := &Operator{Row: row, rules: newRuleFile(row.Name)}
	o.written = sync.OnceValue(o.readWritten)
	var rest io.Reader
	o.head = sync.OnceValue(func() *head {
		h, after, err := readHead(open)
		if errors.Is(err, fs.ErrNotExist) {
			return &head{} // A new row, which the generator is about to fill.
		}
		if err != nil {
			panic("operators: " + FileName(row.Name) + ": " + err.Error())
		}
		rest = after
		return h.link(o)
	})
	o.store = sync.OnceValue(func() *store {
		o.head()
		records, err := readHeap(rest)
		if err != nil {
			panic("operators: " + FileName(row.Name) + ": " + err.Error())
		}
		return newStore(records, o.rules)
	})
	return o
}

func readHead(open func() (io.Reader, error)) (h *head, rest io.Reader, err error) {
	file, err := open()
	if err != nil {
		return nil, nil, err
	}
	reader := bufio.NewReader(file)
	first, _ := reader.ReadString('\n')
	if first != magic {
		return nil, nil, fmt.Errorf("it does not start with %q", magic)
	}
	line, err := reader.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &h)
	}
	return h, reader, err
}

func readHeap(r io.Reader) (heap, error) {
	var records strings.Builder
	_, err := io.Copy(&records, r)
	return heap(records.String()), err
}
