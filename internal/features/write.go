package features

import (
	"fmt"

	"paperio/world"
)

// reserveInputs returns the next count inputs, and advances writeOffset past them.
func (e *encoder) reserveInputs(count int) []float32 {
	e.writeOffset += count
	return e.inputs[e.writeOffset-count : e.writeOffset]
}

// writeOptional advances writeOffset by exactly count. It calls write if present is true, and otherwise leaves those inputs zero.
func (e *encoder) writeOptional(count int, present bool, write func()) {
	end := e.writeOffset + count
	if present {
		write()
	}
	e.skipInputsTo(end)
}

func (e *encoder) skipInputsTo(end int) {
	if e.writeOffset > end {
		panic(fmt.Sprintf("features: writeOffset is %d, expected at most the declared end %d", e.writeOffset, end))
	}
	e.writeOffset = end
}

func (e *encoder) writeFloat(value float32) {
	e.inputs[e.writeOffset] = value
	e.writeOffset++
}

func (e *encoder) writeBool(value bool) { e.writeFloat(boolToFloat(value)) }

// writeScaled clamps n to ±limit, divides it by unit, and writes the result.
func (e *encoder) writeScaled(n, unit, limit int) {
	e.writeFloat(float32(min(max(n, -limit), limit)) / float32(unit))
}

// writeTicks writes t divided by the duration of six steps of the encoded player. It first clamps t to ±maxEncodedSteps steps.
func (e *encoder) writeTicks(t world.Ticks) {
	e.writeScaled(int(t), 6*int(e.me.stepTicks), maxEncodedSteps*int(e.me.stepTicks))
}

// writeCellOffset writes the offset of c from the player's head as two inputs: the distances to the right and ahead.
func (e *encoder) writeCellOffset(c world.Cell) {
	right, ahead := e.getRelativeOffset(c)
	e.writeScaled(right, 6, 20)
	e.writeScaled(ahead, 6, 20)
}

func boolToFloat(value bool) float32 {
	if value {
		return 1
	}
	return 0
}
