//go:build !linux

package process

import "os"

// Without /proc, children are known only by their process group, and a program
// must ask for its input.

func descendants(int) []int { return nil }

func marked(string) []int { return nil }

func reading(int, os.FileInfo) bool { return false }
