package train

import "testing"

func TestTrainedNetworkStartsWithLowerLearningRate(t *testing.T) {
	config := NewPolicyConfig()
	untrained, longRun, shortRun := config.computeStage(false, 1e5, 0), config.computeStage(true, 1e5, 0), config.computeStage(true, 200, 0)
	if longRun.DeathCostScale != 1 || longRun.LearningRate >= untrained.LearningRate || shortRun.LearningRate >= longRun.LearningRate/10 {
		t.Errorf("the initial stage is %+v for a new network, %+v for a trained one in a long run, and %+v in a short run; expected decreasing learning rates", untrained, longRun, shortRun)
	}
}

func TestRestartsAreUsedOnlyInFirstHalfOfRunWithNewNetwork(t *testing.T) {
	config := NewPolicyConfig()
	for _, c := range []struct {
		isTrained bool
		progress  float64
		expected  float32
	}{{false, 0, 0.25}, {false, 0.49, 0.25}, {false, 0.5, 0}, {true, 0, 0}} {
		if actual := config.computeStage(c.isTrained, 1e5, c.progress).RestartFraction; actual != c.expected {
			t.Errorf("RestartFraction is %v for isTrained %v at progress %v, expected %v", actual, c.isTrained, c.progress, c.expected)
		}
	}
}
