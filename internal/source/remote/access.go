package remote

// GitAccess says how another user of git is to reach a repository, so that the store's mirrors and its distrust hold for that
// too. The environment takes an empty directory.
func (s *Store) GitAccess(address string) (located string, environment func(emptyDir string) []string, err error) {
	located, err = s.gitAddress(address)
	return located, s.gitEnvironment, err
}
