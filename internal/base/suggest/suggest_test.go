package suggest

import "testing"

func TestClosest(t *testing.T) {
	candidates := []string{"replicas", "image", "imagePullPolicy", "ip", "name", "names"}
	for word, want := range map[string]string{
		"replcas": "replicas", "REPLICAS": "replicas", "imgae": "image", "imagepulpolicy": "imagePullPolicy",
		"IP": "ip", "id": "", "namez": "name", "selector": "", "": "",
	} {
		if got := Closest(word, candidates); got != want {
			t.Errorf("Closest(%q) = %q, want %q", word, got, want)
		}
	}
}
