package files

import "sync"

// Derive computes something from the files of a file system at most once for each key, and keeps it for as long as the
// file system lives. As with the keys of a context, the key's type should be private to the caller.
func Derive[K comparable, V any](f *FS, key K, compute func() V) V {
	once, _ := f.derived.LoadOrStore(key, sync.OnceValue(compute))
	return once.(func() V)()
}
