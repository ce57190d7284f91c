"""Train a policy with PPO, in games of three agents and three `simple` bots, and write a parameter file for `paperio --params`."""

import argparse

import numpy as np
import paperio
import torch
from paperio.network import Weights, create_network, decode_network, decode_outputs, encode_network, run_network
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

GAME_COUNT = 64
STEPS_PER_ROLLOUT = 48
BATCH_SIZE = 1024
DISCOUNTS = np.array([0.985, 0.95], np.float32)  # for the value and for the risk of death, which are separate network outputs
TRACE_DECAY = 0.85
MIN_RATIO, MAX_RATIO = 0.8, 1.2  # PPO's clipping range
DEATH_COST_SCALE = 0.3  # with the unscaled death_cost, an untrained policy learns never to leave its territory
ENTROPY_WEIGHT, VALUE_WEIGHT, RISK_WEIGHT = 1, 1 / 240, 30  # loss weights, relative to the policy loss, whose advantages are in points


@torch.no_grad()
def collect_rollout(
    environment: paperio.Environment, batch: paperio.Batch, weights: Weights, results: list[np.ndarray]
) -> tuple[paperio.Batch, list[Tensor]]:
    """Play STEPS_PER_ROLLOUT steps, starting at batch. Return the last batch and the samples for compute_loss.

    The results of finished games are appended to results.
    """
    device, steps = weights[0].device, []
    for _ in range(STEPS_PER_ROLLOUT):
        observations, mask = (torch.as_tensor(array, device=device) for array in (batch.observations, batch.decisions["mask"].copy()))
        evaluation = decode_outputs(run_network(weights, observations)[0], mask)
        probabilities = evaluation.log_probabilities.exp()
        actions = torch.multinomial(probabilities, 1)
        estimates = torch.stack([evaluation.value, (probabilities * evaluation.risk_logits.sigmoid()).sum(1)], 1).cpu().numpy()
        columns = [observations, mask, actions, evaluation.log_probabilities.gather(1, actions)]
        decisions, batch = batch.decisions, environment.step(actions[:, 0].cpu().numpy())
        steps.append((columns, decisions, estimates, batch.outcomes))
        results.append(batch.results)

    # Compute each agent's lambda-returns backwards. NaN marks a return that depends on moves after the rollout.
    returns, rows = np.full((environment.agent_count, 2), np.nan, np.float32), []
    for columns, decisions, estimates, outcomes in reversed(steps):
        rewards = np.column_stack([outcomes["gain"], outcomes["status"] == paperio.Status.DIED])
        is_continued = outcomes["status"][:, None] == paperio.Status.CONTINUED
        returns[outcomes["agent"]] = rewards + np.where(is_continued, DISCOUNTS * returns[outcomes["agent"]], 0)
        residuals = np.nan_to_num(returns[decisions["agent"]] - estimates)
        returns[decisions["agent"]] = estimates + TRACE_DECAY * residuals
        advantages = residuals[:, :1] - DEATH_COST_SCALE * decisions["death_cost"][:, None] * residuals[:, 1:]
        rows.append([*columns, torch.as_tensor(advantages, device=device), torch.as_tensor(estimates + residuals, device=device)])
    return batch, [torch.cat(column) for column in zip(*rows, strict=True)]


def compute_loss(weights: Weights, samples: list[Tensor]) -> Tensor:
    observations, mask, actions, old_log_probabilities, advantages, targets = samples
    evaluation = decode_outputs(run_network(weights, observations)[0], mask)
    log_probabilities = evaluation.log_probabilities
    ratios = (log_probabilities.gather(1, actions) - old_log_probabilities).exp()
    surrogate = torch.minimum(ratios * advantages, ratios.clamp(MIN_RATIO, MAX_RATIO) * advantages).mean()
    entropy = -(log_probabilities.exp() * log_probabilities).sum(1).mean()
    value_loss = (evaluation.value - targets[:, 0]).square().mean()
    risk_loss = binary_cross_entropy_with_logits(evaluation.risk_logits.gather(1, actions), targets[:, 1:])
    return VALUE_WEIGHT * value_loss + RISK_WEIGHT * risk_loss - surrogate - ENTROPY_WEIGHT * entropy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", required=True, help="the parameter file to write")
    parser.add_argument("--start", help="the preset or parameter file whose policy is trained further (default: a new network)")
    parser.add_argument("--rollouts", type=int, default=200, help="the number of rollouts to train on (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the games and the weights (default: %(default)s)")
    arguments = parser.parse_args()

    torch.manual_seed(arguments.seed)
    params = paperio.load_params(arguments.start or "best", input_version=1)
    if params["policy"] is None:
        parser.error(f"--start {arguments.start} has no policy, expected a bot such as best")
    input_version = params["policy"]["input_version"] if arguments.start else 2  # later input versions take longer to encode
    environment = paperio.Environment(GAME_COUNT, "simple", opponent_count=3, input_version=input_version, stagger_start=True)
    weights = decode_network(params["policy"]) if arguments.start else create_network(environment.observation_shape[0], [128, 64])
    weights = [weight.to("cuda" if torch.cuda.is_available() else "cpu").requires_grad_() for weight in weights]
    # Muon is more sample-efficient than Adam, but on a CPU its steps are too slow for a network as wide as the bot's.
    optimizer = torch.optim.Adam(weights, lr=1e-5) if arguments.start else torch.optim.Muon(weights, lr=0.01, weight_decay=0.02, momentum=0.9)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.05, arguments.rollouts)

    batch = environment.reset(arguments.seed)
    results: list[np.ndarray] = []
    for rollout in range(1, arguments.rollouts + 1):
        batch, columns = collect_rollout(environment, batch, weights, results)
        for indexes in torch.randperm(len(columns[0])).chunk(len(columns[0]) // BATCH_SIZE):
            optimizer.zero_grad()
            compute_loss(weights, [column[indexes] for column in columns]).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
        schedule.step()
        if rollout % 25 == 0 or rollout == arguments.rollouts:
            paperio.save_params(arguments.out, params | {"policy": encode_network(weights, input_version)})
            games, results = np.concatenate(results), []
            ratio = games["scores"][games["is_learner"]].sum() / max(games["scores"][~games["is_learner"]].sum(), 1)
            print(f"rollout {rollout}: the policy scored {ratio:.2f} times as much as simple in {len(games)} games", flush=True)


if __name__ == "__main__":
    main()
