package carry

import (
	"bytes"
	"io"
	"os"
	"slices"
)

// bulkSize is the size from which a flat block goes between memory and file without a copy. All such
// blocks that are not chunked lie in the image's last further file.
const bulkSize = 32 << 10

func isBulk(l *layout, count int) bool { return l.flat && l.size*count >= bulkSize }

// chunkSize is the size from which a flat block is saved in files of its own, each of that size.
// A chunk that equals a restored one, as it does if the cell left it alone or append moved it, keeps
// that one's file: comparing takes a fraction of the time of writing, and no new memory or disk
// space. No file is ever changed, so a failed cell harms none.
const chunkSize = 4 << 20

func isChunked(l *layout, count int) bool { return l.flat && l.size*count >= chunkSize }

// A chunkKey picks the one restored chunk that is worth comparing with.
type chunkKey struct {
	index int // in its block
	head  [64]byte
}

func keyOfChunk(index int, chunk []byte) chunkKey {
	key := chunkKey{index: index}
	copy(key.head[:], chunk)
	return key
}

// readBulk fills a bulk block. Its place is an offset, or if it is chunked the number of its first file.
func (p *process) readBulk(block []byte, files []string, place int) {
	expectFill(block)
	if requireIntact(len(files) > 0); len(block) < chunkSize {
		readAt(block, files[len(files)-1], place)
		return
	}
	for i, chunk := range slices.Collect(slices.Chunk(block, chunkSize)) {
		requireIntact(place+i < len(files))
		readAt(chunk, files[place+i], 0)
		p.chunks[keyOfChunk(i, chunk)] = files[place+i] // for writeChunks
	}
}

func readAt(into []byte, path string, offset int) {
	file, err := os.Open(path)
	requireRead(err)
	defer file.Close()
	_, err = file.ReadAt(into, int64(offset))
	requireRead(err)
}

// writeChunks returns the files that hold a block.
func (p *process) writeChunks(block []byte) (files []string) {
	buffer := make([]byte, 128<<10) // small enough to stay in the processor's cache
	for chunk := range slices.Chunk(block, chunkSize) {
		file, restored := p.chunks[keyOfChunk(len(files), chunk)]
		if !restored || !startsWith(file, chunk, buffer) {
			file = p.writeFile(chunk)
		}
		files = append(files, file)
	}
	return files
}

// startsWith reports whether a file starts with data.
func startsWith(path string, data, buffer []byte) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	for part := range slices.Chunk(data, len(buffer)) {
		if _, err := io.ReadFull(file, buffer[:len(part)]); err != nil || !bytes.Equal(part, buffer[:len(part)]) {
			return false
		}
	}
	return true
}
