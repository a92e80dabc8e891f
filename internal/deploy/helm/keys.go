package helm

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"math/big"
	"strings"
	gotemplate "text/template"
)

// certificate has the fields that templates read from the result of genCA and its like.
type certificate struct{ Cert, Key string }

// keyFunctions replace the functions that make keys, certificates and salted hashes. A real RSA key takes up to a
// second, so every key here is an Ed25519 key.
func (s *standIns) keyFunctions() gotemplate.FuncMap {
	hash := func(string) string { return "$2a$10$" + s.text(alphanumeric, 53) }
	return gotemplate.FuncMap{
		"genPrivateKey": func(string) (string, error) { return encodeKey(s.key()) },
		"genCA":         func(name string, _ int) (certificate, error) { return s.certificate(name, "") },
		"genCAWithKey":  func(name string, _ int, key string) (certificate, error) { return s.certificate(name, key) },
		"genSelfSignedCert": func(name string, _, _ []any, _ int) (certificate, error) {
			return s.certificate(name, "")
		},
		"genSelfSignedCertWithKey": func(name string, _, _ []any, _ int, key string) (certificate, error) {
			return s.certificate(name, key)
		},
		// The authority may also come from buildCustomCert, whose type Sprig does not export.
		"genSignedCert": func(name string, _, _ []any, _ int, _ any) (certificate, error) {
			return s.certificate(name, "")
		},
		"genSignedCertWithKey": func(name string, _, _ []any, _ int, _ any, key string) (certificate, error) {
			return s.certificate(name, key)
		},
		"bcrypt": hash,
		"htpasswd": func(user, password string) string {
			if strings.Contains(user, ":") {
				return "invalid username: " + user
			}
			return user + ":" + hash(password)
		},
		"encryptAES": s.encrypt,
	}
}

func (s *standIns) key() ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed([]byte(s.text(alphanumeric, ed25519.SeedSize)))
}

func encodeKey(key ed25519.PrivateKey) (string, error) {
	data, err := x509.MarshalPKCS8PrivateKey(key)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: data})), err
}

// certificate is self-signed. If the template gave a key, it gets that key back.
func (s *standIns) certificate(name, givenKey string) (certificate, error) {
	key := s.key()
	fields := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name}, NotBefore: s.now(), NotAfter: s.now().AddDate(100, 0, 0),
	}
	data, err := x509.CreateCertificate(nil, fields, fields, key.Public(), key)
	if err != nil {
		return certificate{}, err
	}
	if givenKey == "" {
		givenKey, err = encodeKey(key)
	}
	return certificate{string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: data})), givenKey}, err
}

// encrypt gives what decryptAES reads: the initialization vector and then AES-256 in CBC mode, in base64.
func (s *standIns) encrypt(password, text string) (string, error) {
	if text == "" {
		return "", nil
	}
	var key [32]byte
	copy(key[:], password)
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return "", err
	}
	padding := aes.BlockSize - len(text)%aes.BlockSize
	data := append([]byte(s.text(alphanumeric, aes.BlockSize)+text), bytes.Repeat([]byte{byte(padding)}, padding)...)
	cipher.NewCBCEncrypter(block, data[:aes.BlockSize]).CryptBlocks(data[aes.BlockSize:], data[aes.BlockSize:])
	return base64.StdEncoding.EncodeToString(data), nil
}
