package eval

import "paperio/world"

// Breakdown splits the mean gain of a move's playouts, which is their expected total reward, by cause. The fields that are measured
// in points are positive if they favor the player, and sum to the gain. Seat 0 is the player.
type Breakdown struct {
	Components
	// DeathCost is the negated mean penalty for the player's death. A playout in which the player survives contributes 0.
	DeathCost float32
	// DeathRisk is the negated expected penalty for a later death, in positions where the player is alive.
	// The expected penalty is Reward.DeathCost times the probability of death that the policy predicts.
	DeathRisk float32
	// PositionValue is the policy's value estimate for the positions that the playouts reach, minus baselineGain for each move.
	PositionValue float32

	// Bonuses is the mean number of bonuses collected in a playout, by seat and kind. A saw fires when it is collected.
	Bonuses [world.MaxPlayers][world.BonusKindCount]float32
	// SawHits is the mean number of hits in a playout, indexed by the seat that fired the saw and then by the victim's seat.
	SawHits [world.MaxPlayers][world.MaxPlayers]float32
}

// Sum returns the total of the fields that are measured in points.
func (b *Breakdown) Sum() float32 {
	return b.Components.Sum() + b.DeathCost + b.DeathRisk + b.PositionValue
}

// AddScaled adds weight times other to b.
func (b *Breakdown) AddScaled(other *Breakdown, weight float32) {
	b.Components.AddScaled(&other.Components, weight)
	b.DeathCost += float32(weight * other.DeathCost)
	b.DeathRisk += float32(weight * other.DeathRisk)
	b.PositionValue += float32(weight * other.PositionValue)
	for seat := range b.Bonuses {
		addScaled(b.Bonuses[seat][:], other.Bonuses[seat][:], weight)
		addScaled(b.SawHits[seat][:], other.SawHits[seat][:], weight)
	}
}

// AddScaled adds weight times other to c.
func (c *Components) AddScaled(other *Components, weight float32) {
	c.OwnPoints += float32(weight * other.OwnPoints)
	c.Kills += float32(weight * other.Kills)
	addScaled(c.OpponentPoints[:], other.OpponentPoints[:], weight)
}

// Gain returns the reward of moveCount moves, excluding any death cost: the sum of the components, minus baselineGain for each move.
func (c *Components) Gain(moveCount int) float32 {
	return c.Sum() - baselineGain*float32(moveCount)
}

func addScaled(sums, values []float32, weight float32) {
	for i, value := range values {
		sums[i] += float32(weight * value)
	}
}
