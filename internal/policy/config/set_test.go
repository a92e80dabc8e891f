package config

import "testing"

func TestCommasInSet(t *testing.T) {
	for value, want := range map[string]string{
		`a,b`: `a\,b`, `a, b, c`: `a\, b\, c`, `a,b,c=d`: `a\,b\,c=d`, `a\,b,c`: `a\,b\,c`, `{a},b`: `\{a}\,b`,
		`k=v,w`: `k=v\,w`,
		// Helm reads these as they are.
		`a`: `a`, `{a,b}`: `{a,b}`, `a\,b`: `a\,b`, `a,c=d`: `a,c=d`, `{a,b},c={d,e}`: `{a,b},c={d,e}`, `a,`: `a,`,
	} {
		if got := forHelm(value); got != want {
			t.Errorf("%s is given as %s, want %s", value, got, want)
		}
	}
}
