package viewer

import (
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"path"
	"path/filepath"

	"github.com/goccy/go-json"
)

//go:embed page
var pageFiles embed.FS

var pageTemplate = template.Must(template.ParseFS(pageFiles, "page/index.html"))

// Export writes the game as a self-contained HTML page. The page contains no local directory names.
func (g Game) Export(out io.Writer) error {
	if g.LogPath != "" {
		g.LogPath = filepath.Base(g.LogPath)
	}
	data := g.buildPageData(0)
	data.Match = nil
	return writePage(out, data)
}

// writePage inlines the style sheets, the scripts and data into one HTML document.
// The scripts are not bundled: an import map resolves the name of each ES module to a data URL.
func writePage(out io.Writer, data pageData) error {
	entries, err := pageFiles.ReadDir("page")
	if err != nil {
		return err
	}
	var style []byte
	imports := map[string]string{}
	for _, entry := range entries {
		source, err := pageFiles.ReadFile(path.Join("page", entry.Name()))
		if err != nil {
			return err
		}
		switch path.Ext(entry.Name()) {
		case ".css":
			style = append(style, source...)
		case ".js":
			imports[entry.Name()] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(source)
		}
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return err
	}
	return pageTemplate.Execute(out, map[string]any{
		"Style":     template.CSS(style),
		"ImportMap": template.HTML(`<script type="importmap">` + string(importMap) + `</script>`),
		"Game":      data, // the only untrusted value; the template escapes it
	})
}
