package kubelore

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/change/upgrade/live"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// isOfOperator reports whether the upgrade is an operator's, and not that of Kubernetes.
func (o UpgradeOptions) isOfOperator() bool { return namesOperator(o.From) || namesOperator(o.To) }

func namesOperator(text string) bool {
	return strings.Contains(text, "@") || operators.IsPin(text) || suggest.Closest(text, operators.Names()) != ""
}

// operatorRoute is the way through an operator's releases, on one release of Kubernetes.
func (o UpgradeOptions) operatorRoute(ctx context.Context, release finding.Release) (upgrade.Route, check.Options, error) {
	route := upgrade.Route{From: release, To: release}
	from, to, err := o.pins()
	if err != nil {
		return route, check.Options{}, err
	}
	o.Judging.NoOperators = false // Where operators share a group, only the catalog tells whose a kind is.
	options, err := o.Judging.checkOptions(ctx, o.Env, o.Env.opener(), o.downloads.store, release.Set(), "")
	if err != nil {
		return route, options, err
	}
	route.Operator, err = (*lineage.Known)(options.Operators).Route(from, to)
	if err == nil {
		route.Checker, err = check.New(options)
	}
	return route, options, err
}

// pins reads From and To. To may leave out the operator's name, and is by default its newest release.
func (o UpgradeOptions) pins() (from, to operators.Pin, err error) {
	if !strings.Contains(o.From, "@") {
		name := o.From
		if !namesOperator(name) {
			name, _, _ = strings.Cut(o.To, "@")
		}
		if _, err := operators.ParsePin(name); err != nil {
			return from, to, err
		}
		return from, to, &OptionError{"from", fmt.Errorf("want the release of %s that runs now, as %[1]s@VERSION", name)}
	}
	from, err = operators.ParsePin(o.From)
	if err != nil {
		return from, to, &OptionError{"from", err}
	}
	switch {
	case o.To == "" || o.To == "latest":
		o.To = from.Operator.Name
	case !namesOperator(o.To):
		o.To = from.Operator.Name + "@" + o.To
	}
	to, err = operators.ParsePin(o.To)
	if err != nil {
		return from, to, &OptionError{"to", err}
	}
	return from, to, nil
}

func (o UpgradeOptions) ofOperatorIn(
	ctx context.Context, client *cluster.Client, release finding.Release,
) (report *finding.Upgrade, err error) {
	o.From, err = o.runningPin(ctx, client)
	if err != nil {
		return nil, err
	}
	if !catalog.Releases().Has(release) {
		release = catalog.Latest()
	}
	route, _, err := o.operatorRoute(ctx, release)
	if err != nil {
		return nil, err
	}
	return live.OperatorReport(ctx, client, route)
}

// runningPin is From, or else the release of To's operator that a cluster says it has.
func (o UpgradeOptions) runningPin(ctx context.Context, client *cluster.Client) (string, error) {
	if o.From != "" {
		return o.From, nil
	}
	to, err := operators.ParsePin(o.To)
	if err != nil {
		return "", &OptionError{"to", err}
	}
	all, notes := installed.InCluster(ctx, client)
	o.Env.note(notes...)
	statements := installed.About(to.Operator, all)
	if len(statements) == 0 {
		return "", errors.New("the cluster does not say which release it runs; add --from " + to.Operator.Name + "@VERSION")
	}
	oldest, _, _ := strings.Cut(installed.Versions(statements), "..")
	o.Env.note(fmt.Sprintf("starting from %s %s; evidence: %s", to.Operator.Name, oldest, installed.Evidence(statements)))
	return to.Operator.Name + "@" + oldest, nil
}
