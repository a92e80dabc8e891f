package deployer

import (
	"bytes"
	"sync"

	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
)

// Memory keeps builds from one run for the next, for a program that checks a repository again after each edit.
// A build is reused while each file that it read has the same content, and only where none of its findings is reported.
// The zero value is empty. It is safe for concurrent use.
type Memory struct {
	mu     sync.Mutex
	builds map[string]rememberedBuild
	runs   map[*Run]bool // that have added builds. Each such build keeps all the files of its run alive.
}

type rememberedBuild struct {
	output   object.Output
	contents map[string][]byte // by path
}

// Clear forgets all builds.
func (m *Memory) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.builds, m.runs = nil, nil
}

func memoryKey(request kustomize.Request) string {
	request.Files = nil // Each run has its own.
	return request.Key()
}

func (m *Memory) recall(request kustomize.Request) (output object.Output, isKnown bool) {
	m.mu.Lock()
	build, isKnown := m.builds[memoryKey(request)]
	m.mu.Unlock()
	for path, data := range build.contents {
		if now, err := request.Files.Read(path); err != nil || !bytes.Equal(now.Data, data) {
			return output, false
		}
	}
	return build.output, isKnown
}

// remember passes over a build with gaps or charts, which depends on more than the files that it has read.
func (m *Memory) remember(r *Run, request kustomize.Request, output object.Output) {
	if len(output.Failures)+len(output.Charts) > 0 {
		return
	}
	build := rememberedBuild{output, map[string][]byte{}}
	for _, path := range output.Read {
		file, err := request.Files.Read(path)
		if err != nil {
			return
		}
		build.contents[path] = file.Data
	}
	const mostRuns = 4
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.builds == nil || len(m.runs) == mostRuns && !m.runs[r] {
		m.builds, m.runs = map[string]rememberedBuild{}, map[*Run]bool{}
	}
	m.builds[memoryKey(request)], m.runs[r] = build, true
}
