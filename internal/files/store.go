package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// store holds files by their paths. It follows no link and checks no boundary.
type store interface {
	kind(path string) Kind
	link(path string) (destination string, err error)
	list(dir string) ([]Entry, error)
	read(path string) ([]byte, error)
}

// disk is the store of this machine.
type disk struct{}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return Regular
	case mode.IsDir():
		return Directory
	case mode&fs.ModeSymlink != 0:
		return Link
	}
	return Special
}

func (disk) kind(path string) Kind {
	info, err := os.Lstat(path)
	if err != nil {
		return Absent
	}
	return kindOf(info.Mode())
}

func (disk) link(path string) (string, error) { return os.Readlink(path) }

func (disk) list(dir string) ([]Entry, error) {
	found, err := os.ReadDir(dir)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{entry.Name(), kindOf(entry.Type())}
	}
	return entries, err
}

func (disk) read(path string) (data []byte, err error) {
	// Without this flag the runtime switches it on and off again, which is four of the nine system calls for a small file.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.Size() > MaxBytes:
		return nil, ErrTooLarge
	}
	data = make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}
