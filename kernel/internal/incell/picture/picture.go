// Package picture shows an image.Image. It adds a twelfth to the time of a link, so
// the kernel puts it only into programs that may hold an image.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
)

// maxPixels is 8,000 by 8,000. Some images, such as an image.Uniform, have no end.
const maxPixels = 64_000_000

// A Picture is an image with the methods that package bundle looks for.
type Picture struct{ image image.Image }

// Of returns the picture of an image.
func Of(img image.Image) Picture { return Picture{img} }

// PNG encodes the image.
func (p Picture) PNG() ([]byte, error) {
	size := p.image.Bounds().Size()
	if pixels := float64(size.X) * float64(size.Y); pixels < 1 || pixels > maxPixels {
		return nil, fmt.Errorf("cannot show an image of %d by %d pixels: it must have from 1 to %d", size.X, size.Y, maxPixels)
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, p.image)
	return encoded.Bytes(), err
}

func (p Picture) String() string {
	size := p.image.Bounds().Size()
	return fmt.Sprintf("An image of %d by %d pixels.", size.X, size.Y)
}
