package since

import "github.com/kubelore/kubelore/finding"

// widerSkew is the first release whose kubelet may be three releases behind the API server, and not only two.
const widerSkew finding.Release = 25

// NewestServerFor is the last release of the API server that the version skew policy allows beside a kubelet.
func NewestServerFor(kubelet finding.Release) finding.Release {
	if kubelet < widerSkew {
		return kubelet + 2
	}
	return kubelet + 3
}
