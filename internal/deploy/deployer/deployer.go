// Package deployer is what all deployers share: their row in the table, the job that each is given, the objects that
// are known in its environment, and the way from a source's address to its files.
package deployer

import (
	"context"

	"github.com/kubelore/kubelore/internal/object"
)

// Deployer is something that turns files into objects, when an object or a file of its own asks for that.
type Deployer struct {
	// Name is what one of its renderings is called in a message, like "Helm release".
	Name string

	// Words are all in the text of any file that has an object for this deployer. Files without them need not be parsed.
	Words []string
	// Is picks the objects that ask for a rendering.
	Is func(*object.Object) bool
	// IsFile picks the files that ask for one. A deployer has either this or Words and Is.
	// With nil for the text, it picks the files that are worth reading besides YAML and JSON.
	IsFile func(path string, text []byte) bool

	// Controller is the tool that follows such objects in a cluster, if they tell which renderings share that cluster.
	Controller object.Tool

	// IsLeaf says that its renderings seldom hold more deployers. They are made last, when most is known.
	IsLeaf bool

	// Lacks lists the objects that a rendering would use and that are not known yet. It may be nil.
	Lacks func(*object.Object, *Known) []Reference

	// Path is the directory that an object deploys, as it is written. It may be nil.
	Path func(*object.Object) string

	// Render fills in each rendering's output, and what it knows of its directory, its namespace and its way of applying.
	// It may set Deployer to a closer name, Name to what tells the renderings of one job apart, and Environment.
	Render func(context.Context, *Job) []*object.Rendering
}

// One is the result of a deployer that makes one rendering and knows only its output.
func One(output object.Output) []*object.Rendering { return []*object.Rendering{{Output: output}} }
