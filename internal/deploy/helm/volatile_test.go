package helm

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhatDiffersFromRunToRunIsFixedAndMarked(t *testing.T) {
	for expression, isVolatile := range map[string]bool{
		`randAlphaNum 1 | lower`: true, `randNumeric 4`: true, `randAscii 8 | b64enc`: true, `randBytes 8`: true, `randInt 0 2`: true,
		`uuidv4`: true, `shuffle "abc"`: true, `now | date "2006"`: true, `date "15" ""`: true, `ago 0`: true, `now | unixEpoch`: true,
		`bcrypt "a"`: true, `htpasswd "a" "b"`: true, `encryptAES "a" "b"`: true, `genPrivateKey "rsa" | sha256sum`: true,
		`(genSignedCert "a" nil (list "b") 1 (genCA "ca" 1)).Cert`:                           true,
		`(buildCustomCert ((genCA "a" 1).Cert | b64enc) ((genCA "a" 1).Key | b64enc)).Key`:   true,
		`dig "data" "password" "none" (lookup "v1" "Secret" "a" "b")`:                        true,
		`(lookup "v1" "Node" "" "").items | default list | len`:                              true,
		`encryptAES "a" "b" | decryptAES "a"`:                                                false,
		`keys (dict "a" 1 "b" 2 "c" 3 "d" 4 "e" 5 "f" 6 "g" 7 "h" 8 "i" 9 "j" 10) | join ""`: false,
		`getHostByName "localhost" | len`:                                                    false,
		`date "2006-01-02 15" 0`:                                                             false,
	} {
		t.Run(expression, func(t *testing.T) {
			o := workspace(t, "-- web/templates/a.yaml --\n"+configMap("a", "{{ "+expression+" | quote }}"))
			first, second := Render(t.Context(), Request{Chart: "web"}, o), Render(t.Context(), Request{Chart: "web"}, o)
			if diff := cmp.Diff(summary(first), summary(second)); diff != "" || len(first.Objects) != 1 {
				t.Fatal(diff, summary(first))
			}
			if got := fmt.Sprint(first.Objects[0].Volatile); got != map[bool]string{true: "[.data.a]", false: "[]"}[isVolatile] {
				t.Errorf("the volatile fields are %s", got)
			}
		})
	}
}
