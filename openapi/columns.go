package openapi

import (
	"encoding/json"
)

// Column is one that kubectl get prints for a custom kind.
type Column struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Format      string `json:"format,omitempty"`
	Description string `json:"description,omitempty"`
	Priority    int    `json:"priority,omitempty"` // above 0 for a column of -o wide
	JSONPath    string `json:"jsonPath"`           // decoding ignores case, and so takes v1beta1's JSONPath too
}

// PrinterColumns lists the kind's columns. What a server would refuse in one is left at its zero value.
func (k *KindData) PrinterColumns() []Column {
	var columns []Column
	_ = json.Unmarshal([]byte(k.Columns), &columns)
	return columns
}
