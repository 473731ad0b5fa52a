package game

import "reflect"

// mayHoldText reports whether positions of a type can grow without bound, as only strings let them.
func mayHoldText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return mayHoldText(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if mayHoldText(t.Field(i).Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.String || t.Kind() == reflect.Interface
}

// textIn returns the total length of the strings in a position.
func textIn(v reflect.Value) (size int64) {
	switch v.Kind() {
	case reflect.String:
		size = int64(v.Len())
	case reflect.Interface:
		size = textIn(v.Elem())
	case reflect.Array:
		for i := range v.Len() {
			size += textIn(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			size += textIn(v.Field(i))
		}
	}
	return size
}
