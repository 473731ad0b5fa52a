package ipynb

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode turns a file into a JSON object, or says in the user's terms why it is not one.
func decode(data []byte) (object, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Windows PowerShell saves UTF-16
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty")
	}
	if tooDeep(data) {
		return nil, fmt.Errorf("its JSON is nested deeper than the limit of %d levels", MaxDepth)
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, diagnose(data, err)
	}
	if rest := bytes.TrimSpace(data[decoder.InputOffset():]); len(rest) > 0 {
		return nil, diagnose(data, fmt.Errorf("line %d has more text after the end", lineAt(data, bytes.LastIndex(data, rest))))
	}
	if !utf8.Valid(data) {
		// The decoder has put U+FFFD for such bytes, which would lose the author's text.
		return nil, fmt.Errorf("line %d is not UTF-8; save the file in that encoding", lineAt(data, firstInvalid(data)))
	}
	fields, ok := value.(object)
	if !ok {
		return nil, errors.New("this JSON file is not a notebook: it is not an object")
	}
	return fields, nil
}

func tooDeep(data []byte) bool {
	depth, quoted := 0, false
	for i := 0; i < len(data) && depth <= MaxDepth; i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > MaxDepth
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)

// diagnose explains why data is not JSON.
func diagnose(data []byte, err error) error {
	if at := conflictMarker.FindIndex(data); at != nil {
		return fmt.Errorf("line %d has the marker of an unresolved merge conflict", lineAt(data, at[0]))
	}
	text := bytes.TrimSpace(data)
	switch {
	case text[0] == '<':
		return errors.New("this is a web page, not a notebook; download the raw file")
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return errors.New(`this is a Git LFS pointer, not a notebook; run "git lfs pull"`)
	case text[0] != '{':
		return errors.New("this is not a notebook: it does not begin with a JSON object")
	}
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	// An editor may have added a line end to a file that was cut inside a string.
	case errors.Is(err, io.ErrUnexpectedEOF), isSyntax && int(syntax.Offset) > len(bytes.TrimRight(data, "\r\n\x00")):
		return fmt.Errorf("the file is cut short: it ends at line %d, in the middle of the notebook", lineAt(text, len(text)))
	case isSyntax:
		return fmt.Errorf("line %d is not valid JSON: %w", lineAt(data, int(syntax.Offset)-1), err)
	}
	return fmt.Errorf("the file is not valid JSON: %w", err)
}

func lineAt(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

func firstInvalid(data []byte) (offset int) {
	for {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}
