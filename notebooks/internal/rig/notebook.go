package rig

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// WriteNotebook writes a Go notebook of code cells. As in the lessons, one that starts "// Question" is folded.
func WriteNotebook(t testing.TB, path string, sources ...string) {
	t.Helper()
	var cells []any
	for i, source := range sources {
		cells = append(cells, map[string]any{
			"cell_type": "code", "id": fmt.Sprint("cell", i), "source": source, "outputs": []any{}, "execution_count": nil,
			"metadata": map[string]any{"jupyter": map[string]any{"source_hidden": strings.HasPrefix(source, "// Question")}},
		})
	}
	kernel := map[string]any{"name": "gonb", "display_name": "Go", "language": "go"}
	encoded, err := json.Marshal(map[string]any{"nbformat": 4, "nbformat_minor": 5, "metadata": map[string]any{"kernelspec": kernel}, "cells": cells})
	if err == nil {
		err = os.WriteFile(path, encoded, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
