// Package starter makes the first .kubelore.yaml of a repository, from a check of it and the versions that it states.
package starter

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// New lists the operators of a result's objects. What a cluster states wins over what the repository does.
func New(result *finding.Result, inRepository, inCluster []installed.Statement) Config {
	c := Config{Release: result.Targets.String()}
	counts, unknown := map[string]int{}, map[string]bool{}
	for _, o := range result.Objects {
		group, _ := catalog.SplitAPIVersion(o.APIVersion)
		switch kinds := operators.OfKind(group, o.Kind); {
		case o.Operator != nil:
			counts[o.Operator.Name]++
		case len(kinds) > 0: // The repository has its CRD.
			counts[kinds[0].Operator.Name]++
		case o.Status == finding.Unchecked && strings.Contains(group, "."):
			unknown[group] = true
		}
	}
	c.Unknown = slices.Sorted(maps.Keys(unknown))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		op := operators.Named(name)
		if op.ChannelOf != "" && counts[op.ChannelOf] > 0 {
			continue
		}
		statements := installed.About(op, inCluster)
		if len(statements) == 0 {
			statements = installed.About(op, inRepository)
		}
		c.Operators = append(c.Operators, entry(op, counts, statements))
	}
	return c
}

func entry(op *operators.Operator, counts map[string]int, statements []installed.Statement) Operator {
	objects, hasChannels := counts[op.Name], false
	for _, channel := range operators.All() {
		if channel.ChannelOf != op.Name {
			continue
		}
		hasChannels, objects = true, objects+counts[channel.Name]
		isNamed := slices.ContainsFunc(statements, func(s installed.Statement) bool { return s.Operator == channel.Name })
		if isNamed || (counts[channel.Name] > 0 && channel.Tags == op.Tags) {
			op = channel
			break
		}
	}
	if len(statements) > 0 {
		return Operator{Source: op.Name + "@" + installed.Versions(statements), Remark: installed.Evidence(statements)}
	}
	remark := fmt.Sprintf("%d objects; no version is stated", objects)
	if objects == 1 {
		remark = "1 object; no version is stated"
	}
	// A name alone would fix the channel, or mean a directory that has it too.
	_, err := os.Lstat(op.Name)
	return Operator{Source: op.Name, Remark: remark, Comment: hasChannels || err == nil}
}
