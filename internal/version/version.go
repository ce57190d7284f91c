// Package version holds the release version of paperio and paperlab.
package version

// Number is the release's version.
const Number = "0.3.0"
