package edit

import (
	"errors"
	"slices"
)

var errEncrypted = errors.New("the file is encrypted with SOPS, whose checksum covers the plain values too; make the change with sops edit")

// IsEncrypted reports whether SOPS has sealed the file. Any change that SOPS did not make would have it refuse all of the file.
func (f *File) IsEncrypted() bool {
	return slices.ContainsFunc(f.Items, func(item *Item) bool {
		document := item.Root
		for document != nil && document.Parent != nil { // The item of a List.
			document = document.Parent
		}
		return document.At("sops", "mac") != nil
	})
}
