//go:build !linux && !darwin

package safefile

import (
	"io/fs"
	"os"
)

func inherit(*os.File, string, fs.FileInfo) (lost []string) { return nil }
