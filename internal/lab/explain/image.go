package explain

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"paperio/world"
)

const (
	cellPixels       = 24
	borderPixels     = 2 // width of the outline around a player's head
	baselineOffset   = 4 // pixels from a label's center down to its baseline
	territoryOpacity = 0x60
	claimOpacity     = 0x30
)

// Palette has a color for each seat, from Okabe and Ito's colorblind-safe palette.
var Palette = [world.MaxPlayers]color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
	{0xcc, 0x79, 0xa7, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
}

type canvas struct {
	*image.RGBA
	world.Board
}

// WritePNG writes the position that DrawBoard shows as a PNG image, with the same player letters.
func (a *Analysis) WritePNG(out io.Writer) error {
	view := a.view
	output := canvas{image.NewRGBA(image.Rect(0, 0, view.Cols*cellPixels, view.Rows*cellPixels)), view.Board}
	draw.Draw(output.RGBA, output.Bounds(), image.White, image.Point{}, draw.Src)
	for seat := range view.Players {
		territoryColor := Palette[seat]
		territoryColor.A = territoryOpacity
		for c := range view.Players[seat].Territory.All() {
			output.drawSquare(output.Center(c), cellPixels, territoryColor)
			output.drawLabel(output.Center(c), string(rune('a'+seat)), Palette[seat])
		}
	}
	for _, coordinates := range a.getChosenRoute().Claim {
		output.drawSquare(output.Center(coordinates.toCell()), cellPixels-borderPixels, color.NRGBA{A: claimOpacity})
	}
	for seat := range view.Players {
		for _, c := range view.Players[seat].Tail.Cells {
			output.drawSquare(output.Center(c), cellPixels/2, Palette[seat])
		}
	}
	for _, bonus := range view.Bonuses {
		output.drawSquare(output.Center(bonus.Cell), cellPixels, color.Black)
		output.drawLabel(output.Center(bonus.Cell), strings.ToUpper(bonus.Kind.String()), color.White)
	}
	for _, coordinates := range a.getChosenRoute().Cells {
		output.drawSquare(output.Center(coordinates.toCell()), cellPixels/3, color.Black)
	}
	for seat := range view.Players {
		position := view.Players[seat].Position(view.Board)
		output.drawSquare(position, cellPixels, color.Black)
		output.drawSquare(position, cellPixels-2*borderPixels, Palette[seat])
		output.drawLabel(position, string(rune('A'+seat)), color.White)
	}
	return png.Encode(out, output.RGBA)
}

func (c canvas) toPixel(position world.Point) image.Point {
	return image.Pt(position.X*cellPixels/c.Width, c.Rows*cellPixels-position.Y*cellPixels/c.Width)
}

func (c canvas) drawSquare(position world.Point, side int, fill color.Color) {
	bounds := image.Rect(-side/2, -side/2, side/2, side/2).Add(c.toPixel(position))
	draw.Draw(c.RGBA, bounds, image.NewUniform(fill), image.Point{}, draw.Over)
}

func (c canvas) drawLabel(position world.Point, text string, textColor color.Color) {
	center, face := c.toPixel(position), basicfont.Face7x13
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(textColor), Face: face, Dot: fixed.P(center.X-len(text)*face.Advance/2, center.Y+baselineOffset)}
	drawer.DrawString(text)
}
