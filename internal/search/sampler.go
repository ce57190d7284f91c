package search

// stratifiedSampler generates the random numbers of one player in one playout. It divides [0, 1) into BatchSize equal strata.
// In each draw, every playout of a batch samples a different stratum, so the frequencies of an opponent's moves in the batch are close to their probabilities.
type stratifiedSampler struct {
	batchState   uint64 // the generator's state, equal in all playouts of the batch
	indexInBatch uint64
}

func newStratifiedSampler(seed uint32, tick, seat, playoutIndex int) stratifiedSampler {
	state := mixHash(mixHash(mixHash(uint64(seed)<<32+uint64(tick))+uint64(seat)) + uint64(playoutIndex/BatchSize))
	return stratifiedSampler{state, uint64(playoutIndex % BatchSize)}
}

// sampleUniform returns the next number in [0, 1).
func (s *stratifiedSampler) sampleUniform() float32 {
	const fractionBits = 20
	s.batchState = mixHash(s.batchState)
	fraction := mixHash(s.batchState+s.indexInBatch) >> (64 - fractionBits)
	return float32(s.selectStratum()<<fractionBits|fraction) / (BatchSize << fractionBits)
}

// selectStratum returns the playout's rank in a random permutation of its batch.
func (s *stratifiedSampler) selectStratum() uint64 {
	// A playout's sort key is one byte of batchState, with its index to break ties.
	getSortKey := func(index uint64) uint64 { return s.batchState>>(8*index)&0xff*BatchSize + index }
	var rank uint64
	for otherIndex := range uint64(BatchSize) {
		if getSortKey(otherIndex) < getSortKey(s.indexInBatch) {
			rank++
		}
	}
	return rank
}

// mixHash is the finalizer of SplitMix64. Cache keys are sums of its results, so it must be strongly nonlinear.
func mixHash(hash uint64) uint64 {
	hash += 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	return hash ^ hash>>31
}
