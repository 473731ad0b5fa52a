//go:build !linux

package carry

func expectFill([]byte) {}
