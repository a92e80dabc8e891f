package builtin

import (
	"strings"
	"time"
	_ "time/tzdata" // so that the verdict does not depend on the machine

	"github.com/robfig/cron/v3"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func schedule(v, zone value) {
	if zone.Set() && !isTimeZone(zone.Str()) {
		zone.Report(rule.InvalidSchedule, "is %s, which is not a time zone like Europe/Paris", zone)
	}
	if !required(v) {
		return
	}
	text := v.Str()
	// The library panics on a zone with nothing after it.
	if strings.HasPrefix(strings.TrimPrefix(text, "CRON_"), "TZ=") && !strings.Contains(text, " ") {
		v.Report(rule.InvalidSchedule, "is %s, which has a time zone and no schedule", v)
		return
	}
	if _, err := cron.ParseStandard(text); err != nil {
		v.Report(rule.InvalidSchedule, "is %s, which is not a schedule: %v", v, err)
		return
	}
	if strings.Contains(text, "TZ") {
		refused := v.From(since.ScheduleZoneRefused).ReportedIn() |
			v.Before(since.ScheduleZoneParsed).ReportedIn() | zone.SeenIn()
		v.Only(refused).Report(rule.InvalidSchedule, "may not name a time zone; use timeZone, from 1.25")
		v.Unless(refused).Report(rule.DeprecatedField,
			"names a time zone, which is refused from 1.29; use timeZone, from 1.25")
	}
}

func isTimeZone(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part == "." || len(part) > 14 {
			return false
		}
	}
	_, err := time.LoadLocation(name)
	return err == nil && !strings.EqualFold(name, "Local")
}
