package builtin

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

const maxData = 1 << 20

func configMap(v value) {
	text, size := v.Get("data"), 0
	for _, entry := range text.Entries() {
		dataKey.key(entry)
		size += len(entry.Str())
	}
	for key, entry := range v.Get("binaryData").Entries() {
		dataKey.key(entry)
		size += len(decoded(entry))
		if text.Entry(key).Set() {
			entry.Key().Report(rule.DuplicateEntry, "is also a key of data")
		}
	}
	if size > maxData {
		v.Get("kind").ReportSentence(rule.TooLarge, "the ConfigMap holds %d bytes, but may hold at most 1 MiB", size)
	}
}

// decoded reads base64 that the shape walk has already judged.
func decoded(v value) []byte {
	content, _ := base64.StdEncoding.DecodeString(v.Str())
	return content
}

// secretData is a Secret's data with its stringData laid over it.
type secretData struct{ encoded, plain value }

func (d secretData) get(key string) (content []byte, at value) {
	if at = d.plain.Entry(key); at.Set() {
		return []byte(at.Str()), at
	}
	at = d.encoded.Entry(key)
	return decoded(at), at
}

func (d secretData) need(key string, kind value) (content []byte, at value) {
	if content, at = d.get(key); !at.Set() {
		kind.ReportSentence(rule.MissingField, "a Secret of type %s needs the key %s", kind.Str(), key)
	}
	return content, at
}

func secret(v value) {
	data, size := secretData{v.Get("data"), v.Get("stringData")}, 0
	for key, entry := range data.encoded.Entries() {
		dataKey.key(entry)
		if !data.plain.Entry(key).Set() {
			size += len(decoded(entry))
		}
	}
	for _, entry := range data.plain.Entries() {
		dataKey.key(entry)
		size += len(entry.Str())
	}
	if size > maxData {
		v.Get("kind").ReportSentence(rule.TooLarge, "the Secret holds %d bytes, but may hold at most 1 MiB", size)
	}
	switch kind := v.Get("type"); kind.Str() {
	case "kubernetes.io/service-account-token":
		const account = "kubernetes.io/service-account.name"
		if v.Get("metadata").Get("annotations").Entry(account).Empty() {
			kind.ReportSentence(rule.MissingField, "a Secret of type %s needs the annotation %s", kind.Str(), account)
		}
	case "kubernetes.io/dockercfg":
		registryLogin(data.need(".dockercfg", kind))
	case "kubernetes.io/dockerconfigjson":
		registryLogin(data.need(".dockerconfigjson", kind))
	case "kubernetes.io/basic-auth":
		if _, user := data.get("username"); !user.Set() {
			if _, password := data.get("password"); !password.Set() {
				kind.ReportSentence(rule.MissingField,
					"a Secret of type %s needs the key username or password", kind.Str())
			}
		}
	case "kubernetes.io/ssh-auth":
		if key, at := data.need("ssh-privatekey", kind); at.Set() && len(key) == 0 {
			at.Report(rule.MissingField, "must not be empty")
		}
	case "kubernetes.io/tls":
		certificate, at := data.need("tls.crt", kind)
		key, keyAt := data.need("tls.key", kind)
		if _, err := tls.X509KeyPair(certificate, key); err != nil && at.Set() && keyAt.Set() && keyAt.Readable() {
			at.Key().Report(rule.SuspiciousValue, "and tls.key are not a PEM certificate and its key")
		}
	}
}

func registryLogin(content []byte, at value) {
	var fields map[string]json.RawMessage
	if at.Set() && json.Unmarshal(content, &fields) != nil {
		at.Report(rule.InvalidValue, "must hold a JSON object")
	}
}

func serviceAccount(v value) {
	for ref := range v.Get("secrets").Items() {
		for name, field := range ref.Fields() {
			if name != "name" && !field.Empty() {
				field.Report(rule.FieldDropped, "is silently dropped: only a Secret's name is kept here")
			}
		}
	}
	const key = "kubernetes.io/enforce-mountable-secrets"
	if old := v.Get("metadata").Get("annotations").Entry(key); old.Set() {
		deprecatedAnnotation(old, since.MountableSecretsDeprecated, "use separate namespaces to keep Secrets apart")
	}
}
