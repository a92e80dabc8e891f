package remote

import (
	"context"
	"os"
	"path/filepath"
)

// File gives the path in the cache of a file that is served over HTTP.
func (s *Store) File(ctx context.Context, address string) (path string, err error) {
	const name, current = "content", "current"
	cache := s.trees(filesFolder, address)
	return s.get(ctx, request{
		kind: KindFile, address: address,
		cached: func() (entry, bool) {
			found, ok := cache.find(current)
			return entry{path: filepath.Join(found.path, name)}, ok
		},
		download: func(ctx context.Context) (entry, error) {
			data, err := s.fetch(ctx, s.locate(address), nil)
			if err != nil {
				return entry{}, err
			}
			id := keyOf(string(data))
			found, err := cache.add(ctx, id, func(dir string) error { return os.WriteFile(filepath.Join(dir, name), data, 0o600) })
			if err == nil {
				_, err = cache.remember(ctx, current, current, id)
			}
			return entry{path: filepath.Join(found.path, name), bytes: found.bytes}, err
		},
	})
}
