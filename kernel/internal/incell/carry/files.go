package carry

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"syscall"
	"unsafe"
)

// A savedFile is what it takes to open a file again. An os.File is only a pointer to the struct that
// stands for the open file, so that is what has an identity here.
type savedFile struct {
	Name, Path                string // as it was opened, and as it is found from any folder; no Path if it is closed
	Flag, Offset, Size, Inode int
}

func fileAt(inner unsafe.Pointer) *os.File { return (*os.File)(unsafe.Pointer(&inner)) }

func fileField(f *os.File, name string) reflect.Value {
	field := reflect.ValueOf(f).Elem().FieldByName(name)
	return valueAt(field.Type(), field.Addr().UnsafePointer())
}

func inode(info os.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Ino & math.MaxInt) }

// describeFile refuses any open file but a regular one that is still where it was opened.
func (p *process) describeFile(inner unsafe.Pointer) savedFile {
	f := fileAt(inner)
	info, err := f.Stat()
	if errors.Is(err, os.ErrClosed) {
		return savedFile{Name: f.Name()}
	} else if err != nil || !info.Mode().IsRegular() && f.Name() != os.DevNull {
		refuse(Connection, "holds an open pipe, device or folder")
	}
	offset, _ := f.Seek(0, io.SeekCurrent)
	saved := savedFile{Name: f.Name(), Flag: os.O_RDWR, Offset: int(offset), Size: int(info.Size()), Inode: inode(info)}
	// A transfer of no bytes tells the mode, also where there is no fcntl.
	if _, err := syscall.Write(int(f.Fd()), nil); err != nil {
		saved.Flag = os.O_RDONLY
	} else if _, err := syscall.Read(int(f.Fd()), nil); err != nil {
		saved.Flag = os.O_WRONLY
	}
	if fileField(f, "appendMode").Bool() {
		saved.Flag |= os.O_APPEND
	}
	here, _ := filepath.Abs(f.Name())
	for _, saved.Path = range []string{p.paths[inner], here, filepath.Join(firstFolder, f.Name())} {
		if found, err := os.Stat(saved.Path); err == nil && os.SameFile(info, found) {
			return saved
		}
	}
	refuse(LostFile, "holds the open file %s, which was moved or removed", f.Name())
	return saved
}

// holdsFileForWriting reports whether a variable reaches such a file, whatever else it holds.
func (p *process) holdsFileForWriting(v Var) (holds bool) {
	g := &graph{process: p, limit: p.limit, lenient: true}
	l, count := elements(valueOf(v).Type())
	attempt(func() { g.reach(block, addressOf(v), l, count) })
	for i := 0; i < len(g.regions) && !holds; i++ {
		attempt(func() {
			g.scanRegion(g.regions[i])
			holds = g.regions[i].kind == openFile && p.describeFile(g.regions[i].start).Flag != os.O_RDONLY
		})
	}
	return holds
}

// reopen opens a file as it was, and neither makes nor empties it.
func (p *process) reopen(saved savedFile) unsafe.Pointer {
	path := saved.Path
	if path == "" {
		path = filepath.Join(p.dir, requestFile) // any file will do, to be closed
	}
	f, err := os.OpenFile(path, saved.Flag, 0)
	if err != nil {
		refuse(LostFile, "holds the file %s, which cannot be opened again (%v)", saved.Name, errors.Unwrap(err))
	}
	if saved.Path == "" {
		f.Close()
	} else if info, err := f.Stat(); err != nil || inode(info) != saved.Inode {
		refuse(LostFile, "holds the open file %s, which another has replaced", saved.Name)
	} else if saved.Flag != os.O_RDONLY && saved.Flag&os.O_APPEND == 0 && int(info.Size()) < min(saved.Size, saved.Offset) {
		refuse(LostFile, "holds the open file %s, which has been emptied since", saved.Name) // a write would leave a gap of zeros
	} else if _, err := f.Seek(int64(saved.Offset), io.SeekStart); err != nil {
		requireRead(err)
	}
	fileField(f, "name").SetString(saved.Name)
	inner := *(*unsafe.Pointer)(unsafe.Pointer(f))
	p.paths[inner] = saved.Path
	return inner
}
