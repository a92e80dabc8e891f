package edit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Replacement is new content for a file on disk.
type Replacement struct {
	Path     string
	Old, New []byte
}

// Write replaces the files, and returns how many it did. Each is always whole, old or new.
// All are first written beside their originals, so a full disk or a read-only file changes none.
func Write(ctx context.Context, files []Replacement) (int, error) {
	var staged, targets []string
	done := 0
	defer func() {
		for _, path := range staged[done:] {
			_ = os.Remove(path) // The error that led here is the one to report.
		}
	}()
	for _, file := range files {
		// Renaming onto a link would replace the link, and not the file.
		target, err := filepath.EvalSymlinks(file.Path)
		var temporary string
		if err == nil {
			temporary, err = stage(target, file)
		}
		if temporary != "" {
			staged, targets = append(staged, temporary), append(targets, target)
		}
		if err = errors.Join(err, context.Cause(ctx)); err != nil {
			if inner, ok := errors.AsType[*fs.PathError](err); ok {
				err = inner.Err // Its path is the temporary one.
			}
			return 0, fmt.Errorf("cannot write %s: %w; no file was changed", file.Path, err)
		}
	}
	for ; done < len(staged); done++ {
		if err := os.Rename(staged[done], targets[done]); err != nil {
			return done, fmt.Errorf("cannot write %s: %w; it and the files after it are as they were", files[done].Path, err)
		}
	}
	return done, nil
}

func stage(target string, file Replacement) (temporary string, err error) {
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Mode().Perm()&0o222 == 0:
		return "", errors.New("it is read-only")
	}
	if now, err := os.ReadFile(target); err != nil {
		return "", err
	} else if !bytes.Equal(now, file.Old) {
		return "", errors.New("it changed while it was being read")
	}
	out, err := os.CreateTemp(filepath.Dir(target), ".kubelore-*.tmp")
	if err != nil {
		return "", err
	}
	if _, err = out.Write(file.New); err == nil {
		keepOwner(out, info)
		err = errors.Join(out.Chmod(info.Mode()), out.Sync())
	}
	return out.Name(), errors.Join(err, out.Close())
}
