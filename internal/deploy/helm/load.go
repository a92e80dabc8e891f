package helm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// loadedChart is a chart as its files have it. All Helm releases of a run share it, so nobody may change it.
type loadedChart struct {
	location
	chart     *chart.Chart   // without its subcharts; Templates have guards, and Raw has the files as they were written
	subcharts []*loadedChart // those in charts/
	questions questions

	read []string // the paths of its files and of those of its subcharts
	err  *loadError
}

// location is where the files of a chart lie.
type location struct {
	dir     string // for a chart in an archive, this is a path that does not exist
	archive string // the path of the outermost archive around the chart, or ""
}

// start is the first line of one of the chart's files.
func (l location) start(fs *object.Loader, name string) object.Place {
	file := filepath.Join(l.dir, filepath.FromSlash(name))
	if l.archive == "" {
		return fs.Start(fs.Path(file))
	}
	place := fs.Start(file)
	place.Path = l.archive
	return place
}

// loadError is why a chart cannot be loaded, with the file and the line where they are known.
type loadError struct {
	location
	file string
	line int
	data []byte // of the file, from which err may quote
	err  error
}

type loadKey struct{ path string }

// load reads the directory or the archive of a chart, once for each run.
func (o Options) load(name string) *loadedChart {
	top := o.Files.Path(name)
	return files.Derive(o.Files.FS, loadKey{top}, func() *loadedChart {
		r := &chartReader{fs: o.Files.FS, bytesLeft: archive.MaxDecompressedChartSize}
		c, err := r.chartAt(top)
		if err != nil {
			c = &loadedChart{err: err}
		}
		c.read = r.read
		return c
	})
}

func (r *chartReader) chartAt(top string) (*loadedChart, *loadError) {
	at, read := location{dir: top}, r.directory
	if !r.fs.IsDir(top) {
		at.archive, read = top, r.archive
	}
	all, err := read(top)
	if err != nil {
		return nil, &loadError{location: at, err: err}
	}
	return r.chartOf(at, all, 0)
}

// deepestSubchart limits how far charts may lie within each other.
const deepestSubchart = 16

// chartOf loads the subcharts itself, since Helm's loader adds them in no fixed order, and forgets where they lay.
func (r *chartReader) chartOf(at location, all []*archive.BufferedFile, depth int) (*loadedChart, *loadError) {
	if depth > deepestSubchart {
		return nil, &loadError{location: at, err: limitf("subcharts are nested deeper than the limit of %d", deepestSubchart)}
	}
	var own []*archive.BufferedFile
	below := map[string][]*archive.BufferedFile{}
	for _, file := range all {
		rest, isBelow := strings.CutPrefix(file.Name, "charts/")
		entry, name, _ := strings.Cut(rest, "/")
		if !isBelow || path.Ext(rest) == ".prov" {
			own = append(own, file)
		} else if strings.IndexAny(entry, "_.") != 0 {
			below[entry] = append(below[entry], &archive.BufferedFile{Name: name, Data: file.Data})
		}
	}
	c, failure := newChart(at, own)
	if failure != nil {
		return nil, failure
	}
	for _, entry := range slices.Sorted(maps.Keys(below)) {
		sub, failure := r.subchart(at, entry, below[entry], depth)
		if failure != nil {
			return nil, failure
		}
		c.subcharts = append(c.subcharts, sub)
	}
	return c, nil
}

func (r *chartReader) subchart(parent location, entry string, all []*archive.BufferedFile, depth int) (*loadedChart, *loadError) {
	at := location{filepath.Join(parent.dir, "charts", entry), parent.archive}
	if all[0].Name != "" {
		return r.chartOf(at, all, depth+1)
	}
	err := errors.New("it is neither a chart's directory nor a .tgz archive, and Helm allows nothing else in charts/")
	if IsArchive(entry) {
		all, err = r.unpack(all[0].Data)
	}
	if err != nil {
		return nil, &loadError{location: parent, file: "charts/" + entry, err: err}
	}
	at.archive = cmp.Or(at.archive, r.fs.Path(at.dir))
	sub, failure := r.chartOf(at, all, depth+1)
	if failure == nil && filepath.IsLocal(sub.chart.Name()) {
		sub.dir = filepath.Join(parent.dir, "charts", sub.chart.Name()) // A finding keeps its file when the version changes.
	}
	return sub, failure
}

func newChart(at location, own []*archive.BufferedFile) (*loadedChart, *loadError) {
	for _, file := range own {
		if !slices.Contains([]string{ChartFile, ValuesFile, "Chart.lock", "requirements.yaml", "requirements.lock"}, file.Name) {
			continue
		}
		if fault := tree.CheckAliases(file.Data, false); fault != nil {
			return nil, &loadError{location: at, file: file.Name, line: fault.Line, err: limitf("%s", fault.Cause)}
		}
	}
	loaded, err := loader.LoadFiles(own)
	if err != nil {
		return nil, explainLoading(at, own, err)
	}
	c := &loadedChart{location: at, chart: loaded}
	c.questions.constrain(loaded.Metadata.KubeVersion)
	for _, file := range loaded.Raw {
		isProse := path.Ext(file.Name) == ".md" || strings.HasPrefix(file.Name, "crds/")
		if !isProse || strings.HasPrefix(file.Name, "templates/") {
			c.questions.read(file.Data)
		}
	}
	for i, file := range loaded.Templates {
		loaded.Templates[i] = &common.File{Name: file.Name, Data: []byte(guard(string(file.Data)))}
	}
	return c, nil
}

// explainLoading finds the file and the line that an error of Helm's loader is about.
func explainLoading(at location, own []*archive.BufferedFile, err error) *loadError {
	failure := &loadError{location: at, file: ChartFile, err: err}
	for _, file := range own {
		if strings.HasPrefix(err.Error(), fmt.Sprintf("cannot load %s:", file.Name)) {
			failure.file, failure.data, failure.line = file.Name, file.Data, lineOfYAMLError(file.Data, err)
		}
	}
	return failure
}

// lineOfYAMLError prefers our parser's line, since Helm's counts from the start of the document. It may be 0.
func lineOfYAMLError(data []byte, err error) int {
	_, ours := tree.ParseAll(data)
	if fault, ok := errors.AsType[*tree.Error](ours); ok {
		return fault.Line
	}
	if match := regexp.MustCompile(`yaml: line (\d+)`).FindStringSubmatch(err.Error()); match != nil {
		line, _ := strconv.Atoi(match[1]) // A number that is too large gives the last line.
		return min(line, bytes.Count(data, []byte("\n"))+1)
	}
	return 0
}

// file is the content of one of the chart's own files.
func (c *loadedChart) file(name string) ([]byte, bool) {
	i := slices.IndexFunc(c.chart.Raw, func(f *common.File) bool { return f.Name == name })
	if i < 0 {
		return nil, false
	}
	return c.chart.Raw[i].Data, true
}

func limitf(format string, args ...any) error {
	return &object.LimitError{Message: fmt.Sprintf(format, args...)}
}
