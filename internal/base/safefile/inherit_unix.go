//go:build linux || darwin

package safefile

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxAttributeBytes is Linux's limit on an attribute's value, and on the list of their names.
const maxAttributeBytes = 64 << 10

// inherit gives a new file the owner and the extended attributes of the old, and says what it could not.
func inherit(file *os.File, oldPath string, old fs.FileInfo) (lost []string) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		// This matters when root, as in a container, rewrites a user's checkout. Others may not give a file away.
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
		if stat.Nlink > 1 {
			lost = append(lost, "was a hard link; its other names keep the old text")
		}
	}
	if size, err := unix.Listxattr(oldPath, nil); err != nil || size == 0 {
		return lost
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(attributeNames(oldPath), "\x00"), "\x00") {
		value, err := attribute(oldPath, name)
		if own, _ := attribute(file.Name(), name); err == nil && (own == nil || !bytes.Equal(own, value)) {
			err = unix.Fsetxattr(int(file.Fd()), name, value, 0)
		}
		if err != nil {
			lost = append(lost, "lost its extended attribute "+name+": "+err.Error())
		}
	}
	return lost
}

func attributeNames(path string) string {
	names := make([]byte, maxAttributeBytes)
	size, _ := unix.Listxattr(path, names)
	return string(names[:max(size, 0)])
}

func attribute(path, name string) ([]byte, error) {
	value := make([]byte, maxAttributeBytes)
	size, err := unix.Getxattr(path, name, value)
	if err != nil {
		return nil, err
	}
	return value[:size], nil
}
