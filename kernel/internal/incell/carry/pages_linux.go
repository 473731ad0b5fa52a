package carry

import (
	"syscall"
	"unsafe"
)

// expectFill asks for huge pages behind a block that is about to be written in
// full. Faulting it in by small pages would take longer than reading it.
func expectFill(block []byte) {
	const huge = 2 << 20
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(block))) % huge)
	if whole := (len(block) - skip) / huge * huge; whole > 0 {
		_ = syscall.Madvise(block[skip:skip+whole], syscall.MADV_HUGEPAGE) // it is only advice
	}
}
