package lab

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

const loopback = "127.0.0.1"

// UsualPort asks ReservePort for the first free port from Jupyter's usual one.
const UsualPort = -1

const firstPort, lastPort = 8888, 8987

// ReservePort finds a free port on loopback: the wanted one, or any for 0.
//
// Seconds pass before Jupyter listens there, so the port is also locked against
// other starts of this command until release is called.
func ReservePort(wanted int) (port int, release func(), err error) {
	if wanted != UsualPort {
		port, release, err = reserve(wanted)
		if busy(err) {
			err = fmt.Errorf("port %d is in use; choose another with --port, or leave that flag out", wanted)
		}
		return port, release, err
	}
	for wanted = firstPort; wanted <= lastPort; wanted++ {
		if port, release, err = reserve(wanted); !busy(err) {
			return port, release, err
		}
	}
	return reserve(0)
}

func busy(err error) bool { return err == errLocked || errors.Is(err, syscall.EADDRINUSE) }

func reserve(port int) (int, func(), error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(port)))
	if err != nil {
		return 0, nil, err
	}
	defer listener.Close()
	if port == 0 { // the system picks at random, so no other start is likely to get the same
		return listener.Addr().(*net.TCPAddr).Port, func() {}, nil
	}
	dir, err := cachedir.Dir("lab", "ports", strconv.Itoa(port))
	if err != nil {
		return 0, nil, err
	}
	release, err := tryLock(dir)
	return port, release, err
}
