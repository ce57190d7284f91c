package jsonl

import (
	"cmp"
	standardjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/goccy/go-json"
)

// Unmarshal decodes JSON into target. Its errors are one short line and contain no Go type names.
func Unmarshal(data []byte, target any) error {
	err := json.Unmarshal(data, target)
	if err == nil {
		return nil
	}
	// Only the standard decoder reports the JSON key of a value of the wrong type.
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = cmp.Or(standardjson.Unmarshal(data, target), err)
	}
	if typeErr, ok := errors.AsType[*standardjson.UnmarshalTypeError](err); ok {
		return describeTypeError(typeErr)
	}
	return errors.New(strings.Join(strings.Fields(fmt.Sprintf("%.120s", err)), " "))
}

func describeTypeError(err *standardjson.UnmarshalTypeError) error {
	location := ""
	if key := err.Field[strings.LastIndexByte(err.Field, '.')+1:]; key != "" {
		location = fmt.Sprintf(" in %q", key)
	}
	return fmt.Errorf("an unexpected %.40s%s near byte %d, expected %s", err.Value, location, err.Offset, describeType(err.Type))
}

// describeType returns the JSON type that decodes into t.
func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "an array"
	case reflect.Map, reflect.Struct:
		return "an object"
	}
	return "an integer"
}
