// Package livetest tests the reports of "export --live" in real browsers, from disk.
package livetest
