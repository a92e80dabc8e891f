// Package project has no code: its tests hold the layering of the packages, and the public Go API.
package project
