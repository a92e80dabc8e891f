package unexported

// #cgo LDFLAGS: -Wl,--no-export-dynamic
import "C"
