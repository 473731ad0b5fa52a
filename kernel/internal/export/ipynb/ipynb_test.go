package ipynb

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const plain = `{
 "cells": [
  {"cell_type": "markdown", "id": "a", "metadata": {}, "source": ["# Bézout\n", "text"]},
  {"cell_type": "code", "id": "b", "metadata": {}, "execution_count": 3, "source": ["%%\n", "f()"],
   "outputs": [{"output_type": "stream", "name": "stdout", "text": ["1\n", "2\n"]}]}
 ],
 "metadata": {"kernelspec": {"display_name": "Go", "language": "go", "name": "gonb"}},
 "nbformat": 4,
 "nbformat_minor": 5
}
`

func edit(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }

func asUTF16(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

var sameNotebook = map[string]string{
	"as it is":          plain,
	"BOM":               "\ufeff" + plain,
	"UTF-16":            asUTF16(plain),
	"CRLF in the file":  edit("\n", "\r\n"),
	"CRLF in the cells": edit(`Bézout\n`, `Bézout\r\n`, `%%\n`, `%%\r\n`),
	"strings":           edit(`["%%\n", "f()"]`, `"%%\nf()"`, `["1\n", "2\n"]`, `"1\n2\n"`),
	"minor 0, no ids":   edit(`"id": "a",`, "", `"id": "b",`, "", `minor": 5`, `minor": 0`),
	"a later minor":     edit(`minor": 5`, `minor": 17`),
	"no kernelspec":     edit(`"kernelspec"`, `"other"`),
	"no metadata":       edit(`"metadata"`, `"other"`),
	"another Go kernel": edit(`"go"`, `"Go"`, "gonb", "gophernotes"),
	"stale language":    edit(`{"kernelspec"`, `{"language_info": {"name": "python"}, "kernelspec"`),
	"4.0":               edit(`"nbformat": 4`, `"nbformat": 4.0`),
}

var ignoreFields = cmpopts.IgnoreUnexported(Cell{}, Output{})

func TestReadsWhatToolsSave(t *testing.T) {
	want := []*Cell{
		{Number: 1, Type: Markdown, Source: "# Bézout\ntext"},
		{Number: 2, Type: Code, Source: "%%\nf()", Count: 3, Outputs: []*Output{{Type: Stream, Name: "stdout", Text: "1\n2\n"}}},
	}
	for name, text := range sameNotebook {
		notebook, err := Parse([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, notebook.Cells, ignoreFields); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

var refused = []struct{ text, cause string }{
	{"", "is empty"},
	{"\ufeff \r\n", "is empty"},
	{plain[:150], "cut short: it ends at line 4"},
	{plain[:32] + "\n", "cut short: it ends at line 3"},
	{plain[:150] + "\x00\x00\x00", "cut short"},
	{edit(` "nbformat": 4,`, "<<<<<<< HEAD\n \"nbformat\": 4,\n=======\n>>>>>>> b"), "line 8 has the marker of an unresolved merge conflict"},
	{"<<<<<<< HEAD\n" + plain, "line 1 has the marker"},
	{plain + "=======\n", "line 11 has the marker"},
	{plain + plain, "line 11 has more text"},
	{edit(`minor": 5`, `minor": 5,`), "line 10 is not valid JSON"},
	{edit("é", "\xe9"), "line 3 is not UTF-8"},
	{`{"nbformat": 3, "worksheets": []}`, "format 3"},
	{edit(`"nbformat": 4`, `"nbformat": 5`), "format 5"},
	{edit(`"go"`, `"python"`), `language is "python"`},
	{edit(`"language": "go", "name": "gonb"`, `"name": "python3"`), `language is "python"`},
	{edit(`"kernelspec"`, `"language_info": {"name": "R"}, "x"`), `language is "r"`},
	{"<!DOCTYPE html>", "web page"},
	{"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
	{"package main", "not a notebook"},
	{"[]", "not a notebook"},
	{`{"name": "x"}`, `no "nbformat"`},
	{`{"nbformat": 4}`, `no list of "cells"`},
	{`{"nbformat": 4, "cells": [null]}`, `cell 1: it has no "cell_type"`},
	{edit(`"f()"`, "7"), `cell 2: its "source"`},
	{edit(`"output_type"`, `"x"`), "cell 2: output 1"},
	{`{"a":` + strings.Repeat("[", MaxDepth), "limit of 200 levels"},
	{`{"nbformat": 4, "cells": [` + strings.Repeat("0,", MaxCells) + "0]}", "the limit is 20000"},
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "leçon 1.ipynb")
	check := func(path, cause string) {
		t.Helper()
		if _, err := ReadFile(path); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	check(path, "no such file")
	check(filepath.Dir(path), "folder")
	for _, test := range refused {
		if err := os.WriteFile(path, []byte(test.text), 0o644); err != nil {
			t.Fatal(err)
		}
		check(path, test.cause)
	}
	if err := os.Truncate(path, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	check(path, "limit of 256 MB")
}

func TestBracketsInTextAreNotNesting(t *testing.T) {
	if _, err := Parse([]byte(edit("f()", `\"`+strings.Repeat("[{", MaxDepth)))); err != nil {
		t.Error(err)
	}
}

// rewrite reads and writes a notebook, and returns both texts in a canonical form.
func rewrite(t *testing.T, text, want string) (got, wanted any) {
	t.Helper()
	notebook, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	data, err := notebook.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if got, err = decode(data); err != nil {
		t.Fatal(err)
	}
	if wanted, err = decode([]byte(want)); err != nil {
		t.Fatal(err)
	}
	return got, wanted
}

func TestKeepsUnknownFields(t *testing.T) {
	text := `{"nbformat": 4, "nbformat_minor": 9, "top": [1.50], "metadata": {"big": 12345678901234567890123}, "cells": [
		{"cell_type": "code", "id": "a", "mine": "<&>", "metadata": {"x": {"y": null}}, "source": ["a\r\n"], "execution_count": 1, "outputs": [
			{"output_type": "execute_result", "execution_count": 1, "data": {"a/b": ["x"]}, "metadata": {"m": 1}, "extra": true},
			{"output_type": "hologram", "depth": 3}]},
		{"cell_type": "quiz", "id": "b", "metadata": {}, "source": [], "outputs": "mine"}]}`
	if diff := cmp.Diff(rewrite(t, text, text)); diff != "" {
		t.Error(diff)
	}
}

func TestSuppliesRequiredFields(t *testing.T) {
	if diff := cmp.Diff(rewrite(t, `{"nbformat": 4, "nbformat_minor": 2, "metadata": {"kernelspec": {"name": "gonb"}}, "cells": [
		{"cell_type": "code", "metadata": {"tags": ["a", "a"]}},
		{"cell_type": "markdown", "id": "cell-1", "source": "x", "outputs": [], "execution_count": null},
		{"cell_type": "raw", "id": "cell-1", "source": "", "attachments": null}]}`,
		`{"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": {"name": "gonb", "display_name": "Go"}}, "cells": [
		{"cell_type": "code", "id": "cell-2", "metadata": {"tags": ["a"]}, "source": [], "outputs": [], "execution_count": null},
		{"cell_type": "markdown", "id": "cell-1", "metadata": {}, "source": ["x"]},
		{"cell_type": "raw", "id": "cell-3", "metadata": {}, "source": []}]}`)); diff != "" {
		t.Error(diff)
	}
}

// FuzzParse checks that whatever is read can be written, and that writing is then stable.
func FuzzParse(f *testing.F) {
	for _, text := range sameNotebook {
		f.Add([]byte(text))
	}
	for _, test := range refused[:len(refused)-1] {
		f.Add([]byte(test.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := Parse(data)
		if err != nil {
			return
		}
		once, err := first.Encode()
		if err != nil || !json.Valid(once) {
			t.Fatalf("Encode: %v", err)
		}
		second, err := Parse(once)
		if err != nil {
			t.Fatalf("reading it back: %v\n%s", err, once)
		}
		if diff := cmp.Diff(first.Cells, second.Cells, ignoreFields, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
		if twice, _ := second.Encode(); !bytes.Equal(once, twice) {
			t.Fatalf("first\n%s\nthen\n%s", once, twice)
		}
	})
}

func TestNearMisses(t *testing.T) {
	for tag, meant := range map[string]string{
		"remove-cel": "remove-cell", "RemoveInput": "remove-input", "remove-cell, draft": "remove-cell", "soluiton": "solution", "hints": "hint",
		" Remove_Cell": "", "hide-input": "", "parameters": "", "proof": "", "test": "", "": "",
	} {
		cell, got := NewCell(Markdown, "", ""), ""
		cell.SetTags(tag)
		for _, miss := range cell.NearMisses() {
			got = miss.Meant
		}
		if got != meant {
			t.Errorf("%q is taken for %q, want %q", tag, got, meant)
		}
	}
}
