package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
)

// shrink writes a PNG again with a palette, which takes a third of the room.
//
// A figure is a few flat colours and the blends at their edges. The palette takes colours from the
// commonest down, and passes over those that are close to one that it has, so that a rare mark keeps its hue.
func shrink(data []byte) ([]byte, error) {
	full, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	bounds := full.Bounds()
	pixels := make([]color.RGBA, 0, bounds.Dx()*bounds.Dy())
	counts := make(map[color.RGBA]int)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := color.RGBAModel.Convert(full.At(x, y)).(color.RGBA)
			pixels = append(pixels, c)
			counts[c]++
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})

	small := image.NewPaletted(bounds, nil)
	for near := 16; len(small.Palette) == 0 || len(small.Palette) > 256; near += 8 {
		small.Palette = nil
		for _, c := range commonest {
			flat := counts[c] >= len(pixels)/200 // such as a faint wash, or one step of a heat map
			if flat || !slices.ContainsFunc(small.Palette, func(has color.Color) bool { return distance(has.(color.RGBA), c) < near }) {
				small.Palette = append(small.Palette, c)
			}
		}
	}
	indexes := make(map[color.RGBA]uint8, len(counts))
	for c := range counts {
		indexes[c] = uint8(small.Palette.Index(c))
	}
	for i, c := range pixels {
		small.Pix[i] = indexes[c]
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small)
	return out.Bytes(), err
}

// distance is the greatest difference in any one of red, green and blue.
func distance(a, b color.RGBA) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
}
