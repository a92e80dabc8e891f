package kubelore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/reference/gosource"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// addGoSource gives the subjects their Go types, and adds the kinds that only the source has.
func (o DocsOptions) addGoSource(subjects []refdoc.Subject, options *refdoc.Options) (_ []refdoc.Subject, err error) {
	options.TypeLinks, err = refdoc.ParseTypeLinks(o.LinkTypes)
	if err != nil {
		return nil, &OptionError{"link-type", err}
	}
	within := files.Around(o.Env.trust(), o.GoSource...)
	options.GoSource, err = gosource.Read(o.GoSource, gosource.Options{Admit: within.Admit, HideMarkers: o.HideMarkers})
	if err != nil {
		return nil, &OptionError{"go-source", err}
	}
	unmatched := refdoc.WithGoSource(subjects, options.GoSource)
	var names []string
	for _, s := range unmatched {
		names = append(names, s.Kind.APIVersion()+" "+s.Kind.Name())
	}
	dirs := strings.Join(o.GoSource, ", ")
	if len(names) > 0 && len(names) == len(subjects) {
		return nil, &OptionError{"go-source", fmt.Errorf("%s has no Go type for %s, or for any other kind of the CRDs", dirs, names[0])}
	} else if len(names) > 0 {
		o.Env.note(fmt.Sprintf("%s has no Go type for %s", dirs, strings.Join(names, ", ")))
	}
	if len(o.Kinds) == 0 {
		subjects = slices.Concat(subjects, refdoc.KindsWithoutCRD(options.GoSource, subjects, o.APIVersion))
	}
	if len(subjects) == 0 {
		return nil, &OptionError{"go-source", fmt.Errorf("%s has no type that embeds TypeMeta; name the CRDs as a SOURCE", dirs)}
	}
	return subjects, nil
}
