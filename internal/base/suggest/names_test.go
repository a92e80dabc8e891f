package suggest

import "testing"

func TestIsSlip(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"frontend", "fronted"}: true, {"frontend", "frontned"}: true, {"settings", "setting"}: true, {"web", "wbe"}: true,
		{"web", "webb"}: true, {"Web", "web"}: true, {"app-config", "appconfig"}: true, {"app_name", "app-name"}: true,
		{"shop-redis", "shop-redys"}: true,

		{"web", "web"}: false, {"db-1", "db-2"}: false, {"db", "db2"}: false, {"zone-a", "zone-b"}: false, {"api", "app"}: false,
		{"shop-ro", "shop-rw"}: false, {"shop-r", "shop-rw"}: false, {"frontend", "backend"}: false, {"v1", "v2"}: false,
		{"${NAME}", "${NAMES}"}: false, {"", "a"}: false,
	} {
		if IsSlipInName(pair[0], pair[1]) != want || IsSlipInName(pair[1], pair[0]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
