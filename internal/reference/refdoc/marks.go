package refdoc

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// marks is a tree of what is known about paths and not about schemas. A nil tree marks nothing.
type marks struct {
	since     string
	sensitive bool
	hidden    bool
	children  map[string]*marks
}

func (m *marks) child(name string) *marks {
	if m == nil {
		return nil
	}
	return m.children[name]
}

func (m *marks) arrived() string {
	if m == nil {
		return ""
	}
	return m.since
}

func (m *marks) at(path []string) *marks {
	for _, name := range path {
		m = m.child(name)
	}
	return m
}

func (m *marks) isHidden() bool { return m != nil && m.hidden }

// make returns the node at a path, adding it if need be.
func (m *marks) make(path ...string) *marks {
	for _, name := range path {
		if m.children == nil {
			m.children = map[string]*marks{}
		}
		if m.children[name] == nil {
			m.children[name] = &marks{}
		}
		m = m.children[name]
	}
	return m
}

// below is equal for two nodes whose descendants are marked alike.
func (m *marks) below() string {
	if m == nil {
		return ""
	}
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(m.children)) {
		child := m.children[name]
		if inner := child.below(); inner != "" || child.since != "" || child.sensitive || child.hidden {
			key.WriteString(strconv.Quote(name) + strconv.Quote(child.since) + strconv.FormatBool(child.sensitive) + strconv.FormatBool(child.hidden) + "(" + inner + ")")
		}
	}
	return key.String()
}

// hiddenBelow is equal for two nodes beneath which the same fields are hidden.
func (m *marks) hiddenBelow() string {
	if m == nil {
		return ""
	}
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(m.children)) {
		if inner := m.children[name].hiddenBelow(); inner != "" || m.children[name].hidden {
			key.WriteString(strconv.Quote(name) + "(" + inner + ")")
		}
	}
	return key.String()
}
