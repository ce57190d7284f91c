"""Train a wide teacher network by self-play on a GPU, and distill it into a policy that the bot can run."""

import argparse
import json
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import paperio
import torch
from evaluate import evaluate_network, summarize_games
from losses import compute_distillation_loss, compute_policy_loss, compute_targets
from muon import Muon
from paperio.network import Weights, decode_network, decode_outputs, encode_network, run_network, widen_network
from rollout import UNKNOWN, Actor, Rollout, get_compute_dtype

WARMUP_STEP_COUNT = 100
REPORT_INTERVAL_SECONDS = 20


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--start", default="best", help="preset or parameter file whose policy the student starts from")
    add("--teacher", type=Path, help="checkpoint to resume; without it, the teacher is the initial policy, widened to --teacher-widths")
    add("--teacher-widths", type=int, nargs="+", default=[1536, 1024, 1024, 512], help="hidden widths of a new teacher")
    add("--input-version", type=int, default=0, help="version of the network inputs; 0 for the latest")
    add("--out", type=Path, required=True, help="directory for teacher.pt and student.json")
    add("--seconds", type=float, default=540, help="duration of the run, in seconds")
    add("--learning-rate", type=float, nargs=2, default=[0.003, 0.0001], help="first and last learning rate")
    add("--temperature", type=float, nargs=2, default=[2.2, 1.2], help="first and last entropy weight, in points")
    add("--discount", type=float, default=0.985, help="discount for each move")
    add("--trace-decay", type=float, default=0.85, help="lambda of the advantage estimate")
    add("--epochs", type=int, default=1, help="passes over each rollout")
    add("--batch-size", type=int, default=32768, help="samples in a gradient step")
    add("--distill", action=argparse.BooleanOptionalAction, default=True, help="train the student")
    add("--opponent", action="append", default=[], metavar="BOT=WEIGHT", help="a member of the opponent pool")
    add("--self-play-fraction", type=float, default=0.5, help="fraction of games without opponents")
    add("--actors", type=int, default=3, help="number of environments, which share the CPU cores")
    add("--games", type=int, default=768, help="games in each environment")
    add("--rollout-size", type=int, default=104_000, help="samples in a rollout")
    add("--test", action="append", default=[], metavar="BOT,SEATS,GAMES", help="after training, play GAMES games against SEATS copies of BOT")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def create_actor(arguments: argparse.Namespace, weights: Weights, index: int) -> Actor:
    pool = {name: float(weight) for name, _, weight in (text.rpartition("=") for text in arguments.opponent)}
    environment = paperio.Environment(
        arguments.games,
        pool,
        policy_only=True,
        input_version=arguments.input_version,
        opponent_count=(2, 5) if pool else 0,
        self_play_fraction=arguments.self_play_fraction,
        mixed_pool_fraction=0.4,
        hidden_style_fraction=0.1,
        fewer_players_fraction=0.4,
        other_board_fraction=0.05,
        solo_steps=60,
        stagger_start=True,
        copy=False,
    )
    return Actor(environment, weights, arguments.seed * arguments.actors + index)


class Learner:
    """Trains the teacher on rollouts, and distills the teacher into the student."""

    def __init__(self, arguments: argparse.Namespace, teacher: Weights, student: Weights) -> None:
        self.arguments = arguments
        self.teacher, self.student = Muon(teacher), Muon(student)
        self.sample_count = 0
        self.student_errors = torch.zeros(2)

    def copy_weights(self) -> Weights:
        """Return a copy of the teacher's weights. Wait for the copy to complete, so that an actor on another CUDA stream can read it."""
        *hidden, output = (weight.detach() for weight in self.teacher.weights)
        weights = [weight.to(get_compute_dtype(weight.device), copy=True) for weight in hidden] + [output.clone()]
        if output.is_cuda:
            torch.cuda.current_stream().synchronize()
        return weights

    def train_on_rollout(self, rollout: Rollout, progress: float) -> None:
        arguments = self.arguments
        learning_rate, temperature = (float(np.interp(progress, [0, 1], endpoints)) for endpoints in (arguments.learning_rate, arguments.temperature))
        learning_rate *= min(self.teacher.step_count / WARMUP_STEP_COUNT, 1)
        valid_indexes = torch.from_numpy(np.flatnonzero(rollout.samples["next_index"] != UNKNOWN)).to(rollout.observations.device)
        self.sample_count += len(valid_indexes)
        for _ in range(arguments.epochs):
            targets = compute_targets(self.teacher.weights, rollout, temperature, arguments.discount, arguments.trace_decay)
            shuffled_indexes = valid_indexes[torch.randperm(len(valid_indexes), device=valid_indexes.device)]
            for indexes in shuffled_indexes.chunk(max(round(len(valid_indexes) / arguments.batch_size), 1)):
                observations, batch = rollout.observations[indexes], targets.select_rows(indexes)
                outputs, layer_inputs = run_network(self.teacher.weights, observations)
                evaluation = decode_outputs(outputs, batch.mask)
                self.teacher.minimize_loss(compute_policy_loss(evaluation, batch, temperature), layer_inputs, learning_rate)
                if arguments.distill:
                    outputs, layer_inputs = run_network(self.student.weights, observations, is_quantized=True)
                    loss, *errors = compute_distillation_loss(decode_outputs(outputs, batch.mask), evaluation, batch.mask)
                    self.student.minimize_loss(loss, layer_inputs, learning_rate)
                    self.student_errors = torch.stack(errors)


def run_training(arguments: argparse.Namespace, learner: Learner) -> None:
    """Run each actor in a thread, so that rollout collection on the CPU overlaps training on the GPU."""
    actors = [create_actor(arguments, learner.copy_weights(), index) for index in range(arguments.actors)]
    rollouts: queue.Queue[Rollout] = queue.Queue()
    free_slots, is_done = threading.Semaphore(arguments.actors + 1), threading.Event()

    def run_actor(actor: Actor) -> None:
        stream = torch.cuda.Stream(priority=-1) if actor.device.type == "cuda" else None  # type: ignore[no-untyped-call]
        with torch.cuda.stream(stream):
            while not is_done.is_set():
                if free_slots.acquire(timeout=0.1):
                    rollout = actor.collect_rollout(arguments.rollout_size)
                    if stream:
                        stream.synchronize()
                    rollouts.put(rollout)

    with ThreadPoolExecutor(len(actors)) as executor:
        futures = [executor.submit(run_actor, actor) for actor in actors]
        start_time, next_report_seconds, idle_seconds, results = time.monotonic(), REPORT_INTERVAL_SECONDS, 0.0, []
        try:
            while (elapsed := time.monotonic() - start_time) < arguments.seconds and not any(future.done() for future in futures):
                try:
                    rollout = rollouts.get(timeout=1)
                except queue.Empty:
                    continue
                idle_seconds += time.monotonic() - start_time - elapsed
                learner.train_on_rollout(rollout, elapsed / arguments.seconds)
                weights = learner.copy_weights()
                for actor in actors:
                    actor.weights = weights
                free_slots.release()
                results += rollout.results
                if elapsed > next_report_seconds:
                    divergence, value_error = learner.student_errors.tolist()
                    print(
                        f"{elapsed:.0f} s, {learner.sample_count / 1e6:.0f}M samples, learner idle {idle_seconds / elapsed:.0%}, "
                        f"student KL {divergence:.3f} and value error {value_error**0.5:.1f}; {summarize_games(np.concatenate(results))}",
                        flush=True,
                    )
                    next_report_seconds, results = next_report_seconds + REPORT_INTERVAL_SECONDS, []
        finally:
            is_done.set()
    for future, actor in zip(futures, actors, strict=True):
        future.result()
        actor.close()


def main() -> None:
    arguments = parse_arguments()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    torch.set_float32_matmul_precision("high")
    params = paperio.load_params(arguments.start, arguments.input_version)
    arguments.input_version = params["policy"]["input_version"]
    student = decode_network(params["policy"])
    teacher = torch.load(arguments.teacher) if arguments.teacher else widen_network(student, arguments.teacher_widths)
    teacher, student = ([weight.to(device, torch.float32).requires_grad_() for weight in weights] for weights in (teacher, student))
    arguments.out.mkdir(parents=True, exist_ok=True)
    try:
        run_training(arguments, Learner(arguments, teacher, student))
    finally:
        torch.save([weight.detach().half().cpu() for weight in teacher], arguments.out / "teacher.pt")
        if arguments.distill:
            params["policy"] = encode_network(student, arguments.input_version)
            (arguments.out / "student.json").write_text(json.dumps(params))
    for opponent, seat_count, game_count in (text.rsplit(",", 2) for text in arguments.test):
        for name, weights in [("teacher", teacher), ("student", student)][: 1 + arguments.distill]:
            summary = evaluate_network(weights, arguments.input_version, opponent, int(seat_count), int(game_count), name == "student")
            print(f"{name} against {seat_count} {opponent}: {summary}", flush=True)


if __name__ == "__main__":
    main()
