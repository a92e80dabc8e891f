// Package since names the releases in which Kubernetes' behaviour changed in a way that no schema or gate shows.
// Each constant is the first release with the new behaviour, and the file that it is in says how that is known.
package since
