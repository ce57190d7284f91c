package features

import (
	"fmt"

	"paperio/internal/nn"
	"paperio/world"
)

// inputGroup is a contiguous range of inputs. An input that the write function does not set is zero.
type inputGroup struct {
	name  string
	size  int
	write func(*encoder)
}

// versions declares every input, in order. Each version appends groups to the previous
// version, so one encoder supports all networks. A version must not change once a saved network uses it.
// A player's claim is the set of cells that it would capture by its shortest return path to its territory.
var versions = [...][]inputGroup{
	1: {
		{"own territory", territoryMapsSize, func(e *encoder) { e.drawTerritory(&e.me.Territory) }},
		{"enemy territory", territoryMapsSize, func(e *encoder) { e.drawTerritory(&e.enemyTerritory) }},
		{"own claim, near", 5 * 5, func(e *encoder) { e.drawCells(&e.me.path.Claim, 5) }},
		{"own claim", blockMapSize, func(e *encoder) { e.drawBlocks(&e.me.path.Claim) }},
		{"enemy tails, near", 5 * 5, func(e *encoder) { e.drawCells(&e.enemyTails, 5) }},
		{"enemy claims, near", 7 * 7, func(e *encoder) { e.drawCells(&e.enemyClaims, 7) }},
		{"enemy claims", blockMapSize, func(e *encoder) { e.drawBlocks(&e.enemyClaims) }},
		{"nearest opponent's territory", blockMapSize, (*encoder).drawNearestOpponentTerritory},
		{"heads", headMapSide * headMapSide, (*encoder).drawHeads},
		{"self", 14, (*encoder).encodeSelf},
		{"lines of sight", int(world.Directions) * 5, (*encoder).encodeLines},
		{"game", 5, (*encoder).encodeGame},
		{"moves", MoveCount * moveInputCount, (*encoder).encodeMoves},
		{"opponents", (world.MaxPlayers-1)*opponentInputCount + detailedOpponentCount*interactionInputCount, (*encoder).encodeOpponents},
		{"bonuses", int(world.BonusKindCount) * bonusInputCount, (*encoder).encodeBonuses},
	},
	2: {
		{"larger loops", len(probeShapes) * probeInputCount, (*encoder).encodeProbes},
		{"return path to the start of the tail", probeInputCount, (*encoder).runExitCellProbe},
		{"safe territory", 3, (*encoder).encodeSafeTerritory},
		{"encirclements", enclosingOpponentCount * encirclementInputCount, (*encoder).encodeEncirclements},
	},
	3: {
		{"remaining time and play styles", world.MaxPlayers, (*encoder).encodeTimeAndStyles},
		{"attacks", MoveCount * attackInputCount, (*encoder).encodeAttacks},
		{"targets", targetOpponentCount * targetInputCount, (*encoder).encodeTargets},
		{"Voronoi region", 5 + blockMapSize + 5*5, (*encoder).encodeRegion},
	},
	4: {
		{"forecasts", blockMapSize + 5*5 + detailedOpponentCount*forecastInputCount, (*encoder).encodeForecasts},
		{"path ends", MoveCount * pathEndInputCount, (*encoder).encodePathEnds},
		{"forecasts for larger loops", len(probeShapes) * scenarioCount, (*encoder).encodeProbeForecasts},
	},
	5: {
		{"enclosures", enclosureOpponentCount * (2*enclosureInputCount + ownEnclosureInputCount + threatInputCount), (*encoder).encodeEnclosures},
	},
	6: {
		{"own territory, outer ring of cells", countRingCells(territoryDetailSide, territoryMapSide), func(e *encoder) { e.drawRing(&e.me.Territory, territoryDetailSide, territoryMapSide) }},
		{"enemy territory, outer ring of cells", countRingCells(territoryDetailSide, territoryMapSide), func(e *encoder) { e.drawRing(&e.enemyTerritory, territoryDetailSide, territoryMapSide) }},
		{"own claim, outer ring of cells", countRingCells(nearDetailSide, 5), func(e *encoder) { e.drawRing(&e.me.path.Claim, nearDetailSide, 5) }},
		{"enemy claims, outer ring of cells", countRingCells(enemyClaimDetailSide, 7), func(e *encoder) { e.drawRing(&e.enemyClaims, enemyClaimDetailSide, 7) }},
		{"heads, near", nearDetailSide * nearDetailSide, (*encoder).drawNearHeads},
		{"tail cut timing, one-hot", tailCutBinInputCount, (*encoder).encodeTailCutBins},
		{"navigation", navigationInputCount, (*encoder).encodeNavigation},
		{"ranks", (world.MaxPlayers - 1) * rankInputCount, (*encoder).encodeRanks},
	},
}

// The versions of the inputs.
const (
	// BasicVersion has the fewest inputs. Encoding it takes half as long as encoding version 5.
	BasicVersion  = 1
	LatestVersion = len(versions) - 1
	// lastUnlabeledVersion is the last version that a network file may use without an "input_version" key.
	lastUnlabeledVersion = 2
)

// CountInputs returns the number of inputs of version.
func CountInputs(version int) (count int) {
	for _, groups := range versions[:version+1] {
		for _, g := range groups {
			count += g.size
		}
	}
	return count
}

// Width returns the width of a network's input layer for version: its input count, rounded up to a multiple of nn.Tile.
func Width(version int) int { return nn.RoundUp(CountInputs(version), nn.Tile) }

// CheckInputVersion returns an error if n's input width does not match its InputVersion.
// If n.InputVersion is 0, CheckInputVersion first tries to infer it from the width, and stores the result in n.
func CheckInputVersion(n *nn.Network) error {
	width := n.Layers[0].Rows
	for version := 1; n.InputVersion == 0 && version <= lastUnlabeledVersion; version++ {
		if width == Width(version) {
			n.InputVersion = version
		}
	}
	switch version := n.InputVersion; {
	case version == 0:
		return fmt.Errorf(`a network of %d inputs must specify "input_version"`, width)
	case version < 1 || version > LatestVersion:
		return fmt.Errorf("the network has input version %d, expected 1 to %d", version, LatestVersion)
	case width != Width(version):
		return fmt.Errorf("the network has %d inputs, expected %d for input version %d", width, Width(version), version)
	}
	return nil
}

// MigrateNetwork returns a copy of n that takes the inputs of a later version. The new inputs get zero weights,
// including those that replace padding inputs of n, so the copy's outputs equal n's except for rounding.
func MigrateNetwork(n *nn.Network, version int) *nn.Network {
	migrated := n.Clone()
	if version > n.InputVersion {
		inputLayer := nn.NewLayer(Width(version), n.Layers[0].Cols)
		copy(inputLayer.Data, migrated.Layers[0].Slice(0, CountInputs(n.InputVersion)).Data)
		inputLayer.Quantize()
		migrated.InputVersion, migrated.Layers[0] = version, inputLayer
	}
	return migrated
}
