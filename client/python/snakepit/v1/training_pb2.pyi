from snakepit.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

ACTION_SET_DIRECTIONS: ActionSet
ACTION_SET_TURNS: ActionSet
ACTION_SET_UNSPECIFIED: ActionSet
DESCRIPTOR: _descriptor.FileDescriptor
OBSERVATION_TYPE_FLOAT32: ObservationType
OBSERVATION_TYPE_UINT8: ObservationType
OBSERVATION_TYPE_UNSPECIFIED: ObservationType
TRAINING_METHOD_PPO: TrainingMethod
TRAINING_METHOD_Q_LEARNING: TrainingMethod
TRAINING_METHOD_UNSPECIFIED: TrainingMethod
VISION_BOARD: Vision
VISION_IMAGE: Vision
VISION_LOCAL: Vision
VISION_SENSES: Vision
VISION_TAIL_SENSES: Vision
VISION_UNSPECIFIED: Vision
VISION_WINDOW: Vision

class Checkpoint(_message.Message):
    __slots__ = ["games", "model", "sha256"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    games: int
    model: bytes
    sha256: str
    def __init__(self, games: _Optional[int] = ..., model: _Optional[bytes] = ..., sha256: _Optional[str] = ...) -> None: ...

class EnvironmentFrame(_message.Message):
    __slots__ = ["action_masks", "finished_observations", "finished_scores", "observations", "rewards", "states", "terminated", "truncated"]
    ACTION_MASKS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_SCORES_FIELD_NUMBER: _ClassVar[int]
    OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    TERMINATED_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    action_masks: bytes
    finished_observations: bytes
    finished_scores: bytes
    observations: bytes
    rewards: bytes
    states: _containers.RepeatedCompositeFieldContainer[_game_pb2.GameState]
    terminated: bytes
    truncated: bytes
    def __init__(self, observations: _Optional[bytes] = ..., action_masks: _Optional[bytes] = ..., rewards: _Optional[bytes] = ..., terminated: _Optional[bytes] = ..., truncated: _Optional[bytes] = ..., states: _Optional[_Iterable[_Union[_game_pb2.GameState, _Mapping]]] = ..., finished_scores: _Optional[bytes] = ..., finished_observations: _Optional[bytes] = ...) -> None: ...

class EnvironmentReset(_message.Message):
    __slots__ = ["seeds"]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    seeds: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, seeds: _Optional[_Iterable[int]] = ...) -> None: ...

class EnvironmentSetup(_message.Message):
    __slots__ = ["actions", "discount", "include_states", "reset_next_step", "rewards", "rules", "shaping", "slots", "vision"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    DISCOUNT_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_STATES_FIELD_NUMBER: _ClassVar[int]
    RESET_NEXT_STEP_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SHAPING_FIELD_NUMBER: _ClassVar[int]
    SLOTS_FIELD_NUMBER: _ClassVar[int]
    VISION_FIELD_NUMBER: _ClassVar[int]
    actions: ActionSet
    discount: float
    include_states: bool
    reset_next_step: bool
    rewards: Rewards
    rules: _game_pb2.Rules
    shaping: bool
    slots: int
    vision: Vision
    def __init__(self, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., slots: _Optional[int] = ..., vision: _Optional[_Union[Vision, str]] = ..., actions: _Optional[_Union[ActionSet, str]] = ..., shaping: bool = ..., discount: _Optional[float] = ..., include_states: bool = ..., rewards: _Optional[_Union[Rewards, _Mapping]] = ..., reset_next_step: bool = ...) -> None: ...

class EnvironmentStep(_message.Message):
    __slots__ = ["actions"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    actions: bytes
    def __init__(self, actions: _Optional[bytes] = ...) -> None: ...

class ObserveRequest(_message.Message):
    __slots__ = ["actions", "positions", "vision"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    VISION_FIELD_NUMBER: _ClassVar[int]
    actions: ActionSet
    positions: _containers.RepeatedCompositeFieldContainer[_game_pb2.Position]
    vision: Vision
    def __init__(self, positions: _Optional[_Iterable[_Union[_game_pb2.Position, _Mapping]]] = ..., vision: _Optional[_Union[Vision, str]] = ..., actions: _Optional[_Union[ActionSet, str]] = ...) -> None: ...

class ObserveResponse(_message.Message):
    __slots__ = ["action_masks", "observations", "spaces"]
    ACTION_MASKS_FIELD_NUMBER: _ClassVar[int]
    OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    SPACES_FIELD_NUMBER: _ClassVar[int]
    action_masks: bytes
    observations: bytes
    spaces: Spaces
    def __init__(self, spaces: _Optional[_Union[Spaces, _Mapping]] = ..., observations: _Optional[bytes] = ..., action_masks: _Optional[bytes] = ...) -> None: ...

class PlanTrainingRequest(_message.Message):
    __slots__ = ["settings"]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    settings: TrainingSettings
    def __init__(self, settings: _Optional[_Union[TrainingSettings, _Mapping]] = ...) -> None: ...

class PlanTrainingResponse(_message.Message):
    __slots__ = ["file_name", "settings"]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    file_name: str
    settings: TrainingSettings
    def __init__(self, settings: _Optional[_Union[TrainingSettings, _Mapping]] = ..., file_name: _Optional[str] = ...) -> None: ...

class Rewards(_message.Message):
    __slots__ = ["apple", "death", "fill", "starve", "step"]
    APPLE_FIELD_NUMBER: _ClassVar[int]
    DEATH_FIELD_NUMBER: _ClassVar[int]
    FILL_FIELD_NUMBER: _ClassVar[int]
    STARVE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    apple: float
    death: float
    fill: float
    starve: float
    step: float
    def __init__(self, apple: _Optional[float] = ..., death: _Optional[float] = ..., step: _Optional[float] = ..., fill: _Optional[float] = ..., starve: _Optional[float] = ...) -> None: ...

class Spaces(_message.Message):
    __slots__ = ["action_count", "observation_max", "observation_shape", "observation_size", "observation_type"]
    ACTION_COUNT_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_MAX_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_SHAPE_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_SIZE_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_TYPE_FIELD_NUMBER: _ClassVar[int]
    action_count: int
    observation_max: int
    observation_shape: _containers.RepeatedScalarFieldContainer[int]
    observation_size: int
    observation_type: ObservationType
    def __init__(self, observation_size: _Optional[int] = ..., observation_type: _Optional[_Union[ObservationType, str]] = ..., action_count: _Optional[int] = ..., observation_shape: _Optional[_Iterable[int]] = ..., observation_max: _Optional[int] = ...) -> None: ...

class TrainRequest(_message.Message):
    __slots__ = ["checkpoint_games", "games", "progress_games", "resume_from", "seconds", "settings", "steps"]
    CHECKPOINT_GAMES_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_GAMES_FIELD_NUMBER: _ClassVar[int]
    RESUME_FROM_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    checkpoint_games: int
    games: int
    progress_games: int
    resume_from: bytes
    seconds: float
    settings: TrainingSettings
    steps: int
    def __init__(self, settings: _Optional[_Union[TrainingSettings, _Mapping]] = ..., games: _Optional[int] = ..., resume_from: _Optional[bytes] = ..., progress_games: _Optional[int] = ..., checkpoint_games: _Optional[int] = ..., steps: _Optional[int] = ..., seconds: _Optional[float] = ...) -> None: ...

class TrainResponse(_message.Message):
    __slots__ = ["checkpoint", "progress", "start"]
    CHECKPOINT_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    checkpoint: Checkpoint
    progress: TrainingProgress
    start: TrainingStart
    def __init__(self, start: _Optional[_Union[TrainingStart, _Mapping]] = ..., progress: _Optional[_Union[TrainingProgress, _Mapping]] = ..., checkpoint: _Optional[_Union[Checkpoint, _Mapping]] = ...) -> None: ...

class TrainingProgress(_message.Message):
    __slots__ = ["done", "exploration", "filled", "games", "max_apples", "mean_apples", "mean_loss", "mean_steps", "recent_games", "steps"]
    DONE_FIELD_NUMBER: _ClassVar[int]
    EXPLORATION_FIELD_NUMBER: _ClassVar[int]
    FILLED_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    MAX_APPLES_FIELD_NUMBER: _ClassVar[int]
    MEAN_APPLES_FIELD_NUMBER: _ClassVar[int]
    MEAN_LOSS_FIELD_NUMBER: _ClassVar[int]
    MEAN_STEPS_FIELD_NUMBER: _ClassVar[int]
    RECENT_GAMES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    done: float
    exploration: float
    filled: float
    games: int
    max_apples: int
    mean_apples: float
    mean_loss: float
    mean_steps: float
    recent_games: int
    steps: int
    def __init__(self, games: _Optional[int] = ..., steps: _Optional[int] = ..., recent_games: _Optional[int] = ..., mean_apples: _Optional[float] = ..., max_apples: _Optional[int] = ..., mean_steps: _Optional[float] = ..., mean_loss: _Optional[float] = ..., exploration: _Optional[float] = ..., filled: _Optional[float] = ..., done: _Optional[float] = ...) -> None: ...

class TrainingSettings(_message.Message):
    __slots__ = ["batch_size", "discount", "exploration_games", "final_exploration", "hidden_sizes", "learning_rate", "method", "replay_size", "return_steps", "rewards", "rules", "seed", "shaping", "steps_per_update", "updates_per_target", "vision"]
    BATCH_SIZE_FIELD_NUMBER: _ClassVar[int]
    DISCOUNT_FIELD_NUMBER: _ClassVar[int]
    EXPLORATION_GAMES_FIELD_NUMBER: _ClassVar[int]
    FINAL_EXPLORATION_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_SIZES_FIELD_NUMBER: _ClassVar[int]
    LEARNING_RATE_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    REPLAY_SIZE_FIELD_NUMBER: _ClassVar[int]
    RETURN_STEPS_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SHAPING_FIELD_NUMBER: _ClassVar[int]
    STEPS_PER_UPDATE_FIELD_NUMBER: _ClassVar[int]
    UPDATES_PER_TARGET_FIELD_NUMBER: _ClassVar[int]
    VISION_FIELD_NUMBER: _ClassVar[int]
    batch_size: int
    discount: float
    exploration_games: int
    final_exploration: float
    hidden_sizes: _containers.RepeatedScalarFieldContainer[int]
    learning_rate: float
    method: TrainingMethod
    replay_size: int
    return_steps: int
    rewards: Rewards
    rules: _game_pb2.Rules
    seed: int
    shaping: bool
    steps_per_update: int
    updates_per_target: int
    vision: Vision
    def __init__(self, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., vision: _Optional[_Union[Vision, str]] = ..., seed: _Optional[int] = ..., shaping: bool = ..., hidden_sizes: _Optional[_Iterable[int]] = ..., learning_rate: _Optional[float] = ..., discount: _Optional[float] = ..., batch_size: _Optional[int] = ..., replay_size: _Optional[int] = ..., steps_per_update: _Optional[int] = ..., updates_per_target: _Optional[int] = ..., exploration_games: _Optional[int] = ..., final_exploration: _Optional[float] = ..., return_steps: _Optional[int] = ..., rewards: _Optional[_Union[Rewards, _Mapping]] = ..., method: _Optional[_Union[TrainingMethod, str]] = ...) -> None: ...

class TrainingStart(_message.Message):
    __slots__ = ["games", "planned_games", "settings"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PLANNED_GAMES_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    games: int
    planned_games: int
    settings: TrainingSettings
    def __init__(self, settings: _Optional[_Union[TrainingSettings, _Mapping]] = ..., games: _Optional[int] = ..., planned_games: _Optional[int] = ...) -> None: ...

class VectorEnvironmentRequest(_message.Message):
    __slots__ = ["reset", "setup", "step"]
    RESET_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    reset: EnvironmentReset
    setup: EnvironmentSetup
    step: EnvironmentStep
    def __init__(self, setup: _Optional[_Union[EnvironmentSetup, _Mapping]] = ..., reset: _Optional[_Union[EnvironmentReset, _Mapping]] = ..., step: _Optional[_Union[EnvironmentStep, _Mapping]] = ...) -> None: ...

class VectorEnvironmentResponse(_message.Message):
    __slots__ = ["frame", "spaces"]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    SPACES_FIELD_NUMBER: _ClassVar[int]
    frame: EnvironmentFrame
    spaces: Spaces
    def __init__(self, spaces: _Optional[_Union[Spaces, _Mapping]] = ..., frame: _Optional[_Union[EnvironmentFrame, _Mapping]] = ...) -> None: ...

class Vision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class TrainingMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ActionSet(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ObservationType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
