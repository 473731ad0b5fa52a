package game

import "reflect"

// mayHoldText reports whether the positions that pointer can point to can grow without bound, as only strings let them.
func mayHoldText(pointer any) bool { return typeHoldsText(reflect.TypeOf(pointer).Elem()) }

func typeHoldsText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return typeHoldsText(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if typeHoldsText(t.Field(i).Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.String || t.Kind() == reflect.Interface
}

// textIn returns the total length of the strings in a position.
func textIn(position any) int64 { return textInValue(reflect.ValueOf(position)) }

func textInValue(v reflect.Value) (size int64) {
	switch v.Kind() {
	case reflect.String:
		size = int64(v.Len())
	case reflect.Interface:
		size = textInValue(v.Elem())
	case reflect.Array:
		for i := range v.Len() {
			size += textInValue(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			size += textInValue(v.Field(i))
		}
	}
	return size
}
