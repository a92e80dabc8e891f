// Package unexported keeps the program's symbols out of its dynamic table. Importing it is all that it takes.
//
// kustomize links Go's plugin package. Under cgo the linker then exports every symbol, 13 MB of them, for plugins
// that kubelore never loads.
package unexported
