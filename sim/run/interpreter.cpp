#include "sim/run/interpreter.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "sim/base/errors.h"
#include "sim/run/jvm_objects.h"
#include "sim/run/program_check.h"
#include "sim/run/program_data.h"
#include "sim/run/program_threads.h"
#include "sim/run/recipe/recipe.h"
#include "sim/scenario/analysis.h"
#include "sim/scenario/limits.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

constexpr Nanos end_of_time = 10 * scenario_limit::duration;
constexpr Nanos printing_a_line = 10 * microsecond;
constexpr Nanos throwing_an_error = 10 * microsecond;

// While there are other threads, a turn ends after so many steps or bytes.
constexpr std::uint64_t steps_per_turn = 256;
constexpr Bytes bytes_per_turn = 64 * KB;

constexpr std::uint64_t passes_worth_a_recipe = 16;
constexpr std::uint64_t most_steps_in_bulk = 1 << 16;  ///< Then time passes, and the run can be stopped.

// After so many steps that do nothing, a loop that has far more of them to go only passes the time.
constexpr Nanos least_activity = 10 * microsecond;
constexpr std::uint64_t steps_until_idle = 1 << 23;
constexpr double idle_steps_worth_skipping = 1 << 28;

struct HotLoop {
  static constexpr std::uint64_t fewest_objects_in_bulk = 1 << 20;

  HotLoop(const step::Loop& loop, const ProgramData& data)
      : passes_to_go{std::min(step::Loop::fewest_passes_in_bulk,
                              divide_up(fewest_objects_in_bulk, data.objects_in(loop.body) + 1))} {}

  std::uint64_t passes_to_go;
  std::optional<Recipe> recipe;
};

/// Control flow and threads. A thread keeps its place in frames, not on the host's stack, so it can stop at any step.
class Interpreter {
 public:
  Interpreter(const Scenario& scenario, Mutator& mutator)
      : scenario_{scenario},
        mutator_{mutator},
        vm_{mutator.vm()},
        service_random_{vm_.config.seed.value_or(scenario.seed) ^ 1},
        data_{scenario, mutator},
        mortals_{mutator} {
    mutator_.random = Random{vm_.config.seed.value_or(scenario.seed)};
  }

  void run_all() {
    const auto [kept, garbage] = unlinked_.of_each_class;
    FirstUses::Objects of_classes{scenario_.classes.size() * kept, scenario_.classes.size() * garbage};
    link(of_classes);
    if (draws_numbers(scenario_)) link(unlinked_.of_random);
    if (scenario_.steps.empty()) return;
    step_ = scenario_.steps.data();
    start_thread(scenario_.steps, nullptr);
    try {
      while (scheduler_.has_turns()) take(scheduler_.next_turn());
    } catch (const ProgramFault& fault) {
      throw UserError{message_at(scenario_, step_->position, fault.message)};
    }
  }

 private:
  void link(FirstUses::Objects& unlinked) { link_on_first_use(mutator_, unlinked); }

  // Threads.

  void start_thread(const Steps& steps, const Step* owner) {
    ProgramThread& thread = scheduler_.create();
    thread.frame = Frame::of(steps, owner);
    scheduler_.enqueue(thread, vm_.now(), true);
  }

  void take(const Scheduler::Turn& turn) {
    wait_until(turn.time, turn.thread->service != nullptr);
    if (thread_ != turn.thread) {
      thread_ = turn.thread;
      mutator_.switch_to_thread(thread_->number);
      data_.switch_to_thread(thread_->number);
    }
    mutator_.set_running_threads(scheduler_.waiting_for_cpu() + 1);
    allocated_before_ = mutator_.allocated();
    for (turn_is_over_ = false; !turn_is_over_;) {
      try {
        run_steps();
      } catch (const OutOfMemoryError&) {
        if (!unwind_to_handler()) throw;
        note_activity();
        end_turn(mutator_.poll() + throwing_an_error);
      }
    }
  }

  void wait_until(Nanos time, bool is_serving) {
    if (std::min(time, vm_.config.until) > end_of_time) {
      throw ProgramFault{"The program never gets past this step, or not in 100 years. End the loop, or use --until."};
    }
    // A service wakes often enough to let its objects go on time.
    for (; !is_serving && mortals_.next_death() < time; mortals_.expire()) mutator_.wait_until(mortals_.next_death());
    mutator_.wait_until(time);
    mortals_.expire();
  }

  void run_steps() {
    ProgramThread& thread = *thread_;
    const std::uint64_t last = last_step_of_turn_ = scheduler_.alive() > 1 ? thread.steps + steps_per_turn : UINT64_MAX;
    while (!turn_is_over_) {
      if (thread.frame.next == thread.frame.end) {
        finish_frame();
      } else {
        run(*thread.frame.next++);
      }
      ++thread.steps;
      if (last != UINT64_MAX && !turn_is_over_ &&
          (thread.steps >= last || mutator_.allocated() - allocated_before_ >= bytes_per_turn)) {
        end_turn(mutator_.poll(), true);
      }
    }
  }

  void end_turn(Nanos next, bool is_busy = false) {
    note_allocation();
    scheduler_.enqueue(*thread_, next, is_busy);
    turn_is_over_ = true;
  }

  void end_thread() {
    mutator_.poll();
    // The main thread's number and variables last until the JVM exits.
    if (thread_->number != 0) scheduler_.end(*thread_);
    if (joining_ && scheduler_.alive() == 1) scheduler_.enqueue(*std::exchange(joining_, nullptr), vm_.now(), true);
    turn_is_over_ = true;
  }

  void run(const step::Threads& threads) {
    if (scheduler_.alive() - 1 + threads.count > scenario_limit::threads) {
      throw ProgramFault{
          fmt::format("At most {} threads run at once. Wait for the others with 'join'.", scenario_limit::threads)};
    }
    link(unlinked_.of_threads);
    constexpr Nanos starting_a_thread = 60 * microsecond;
    for (std::uint32_t i = 0; i < threads.count; ++i) start_thread(threads.body, step_);
    note_activity();
    end_turn(mutator_.poll() + threads.count * starting_a_thread);
  }

  void run(const step::Join& /*join*/) {
    if (scheduler_.alive() == 1) return;
    joining_ = thread_;
    turn_is_over_ = true;
  }

  // Frames.

  void enter(const Steps& steps, const Step* owner = nullptr) { enter(Frame::of(steps, owner)); }
  void enter(const Frame& frame) { thread_->outer_frames.push_back(std::exchange(thread_->frame, frame)); }

  template <class Action>
  const Action* owner() const {
    return thread_->frame.owned_by<Action>();
  }

  /// Returns false at the thread's outermost frame.
  bool leave() {
    if (const auto* scope = owner<step::Scope>()) data_.drop(scope->variables);
    if (const auto* threads = owner<step::Threads>()) data_.drop(threads->variables);
    if (thread_->outer_frames.empty()) return false;
    thread_->frame = thread_->outer_frames.back();
    thread_->outer_frames.pop_back();
    return true;
  }

  void finish_frame() {
    Frame& frame = thread_->frame;
    if (const auto* loop = owner<step::Loop>(); loop && --frame.passes_left > 0 && vm_.now() < frame.deadline) {
      mutator_.tick();
      if (thread_->steps - thread_->idle_since > steps_until_idle && skip_idle_passes()) return;
      frame.next = loop->body.data();
      frame.pass_began = thread_->steps;
      if (frame.recipe) follow_recipe(*frame.recipe);
    } else if (!leave()) {
      end_thread();
    }
  }

  /// A loop gets one when it has come to so many passes, or such large ones, that no lesson would show each object.
  Recipe* recipe_for(const step::Loop& loop) {
    if (loop.times < passes_worth_a_recipe) return nullptr;
    auto& [passes_to_go, recipe] = recipes_.try_emplace({&loop, thread_->number}, loop, data_).first->second;
    if (passes_to_go > 0 && (passes_to_go = excess(passes_to_go, loop.times)) == 0) recipe = Recipe::of(loop, data_);
    if (recipe && loop.duration == never) recipe->refuse_too_many(loop.times);
    return recipe ? &*recipe : nullptr;
  }

  void follow_recipe(Recipe& recipe) {
    mutator_.poll_after_many_steps();
    Frame& frame = thread_->frame;
    std::uint64_t passes = std::min(frame.passes_left, most_steps_in_bulk / recipe.steps());
    if (last_step_of_turn_ != UINT64_MAX) {
      passes = std::min({passes, excess(last_step_of_turn_, thread_->steps) / recipe.steps(),
                         recipe.passes_within(excess(bytes_per_turn, mutator_.allocated() - allocated_before_))});
    }
    const bool is_foreseeable = last_step_of_turn_ == UINT64_MAX && frame.deadline == never;
    const auto [done, rest_of_pass] = recipe.run(passes, is_foreseeable ? frame.passes_left : 0, step_);
    frame.passes_left -= done;
    frame.pass_began = thread_->steps += done * recipe.steps();
    if (rest_of_pass.empty()) return;
    frame.next = rest_of_pass.front().next;
    for (const Frame& inner : rest_of_pass.subspan(1)) enter(inner);
  }

  bool unwind_to_handler() {
    unlinked_ = {};  // Whether the JVM still finds room to link what a handler uses is a matter of luck.
    data_.empty_hands();
    thread_->objects_made = 0;
    thread_->service.reset();
    for (;;) {
      const auto* attempt = owner<step::Try>();
      if (!leave()) return false;
      if (!attempt) continue;
      enter(attempt->on_out_of_memory);
      return true;
    }
  }

  // Loops in which nothing happens.

  void note_activity() { thread_->idle_since = thread_->steps; }

  void note_allocation() {
    if (std::exchange(allocated_before_, mutator_.allocated()) != mutator_.allocated()) note_activity();
  }

  bool skip_idle_passes() {
    note_allocation();
    Frame& frame = thread_->frame;
    const double steps_left =
        static_cast<double>(frame.passes_left) * static_cast<double>(thread_->steps - frame.pass_began);
    if (frame.pass_began <= thread_->idle_since || steps_left < idle_steps_worth_skipping) return false;
    step_ = frame.owner;
    // A step takes about a nanosecond.
    end_turn(
        std::min(frame.deadline, steps_left > end_of_time ? never : mutator_.poll() + static_cast<Nanos>(steps_left)));
    frame.passes_left = 1;
    return true;
  }

  // Steps.

  void run(const Step& step) {
    step_ = &step;
    mutator_.at_line(step.position.line);
    if (const auto* allocation = std::get_if<step::New>(&step.action)) return run(*allocation);
    mutator_.tick();
    if (const auto* copy = std::get_if<step::Copy>(&step.action)) return run(*copy);
    std::visit([this](const auto& action) { run(action); }, step.action);
  }

  void come_back_to_this_step() { --thread_->frame.next; }

  template <class Action>
  void run(const Action& action) {
    if constexpr (requires { action.count; }) {
      if (action.count <= 1 || scheduler_.alive() == 1)
        return data_.run(action, action.count - std::exchange(thread_->objects_made, 0));
      const std::uint64_t count = std::min(action.count - thread_->objects_made, objects_per_turn(action));
      data_.run(action, count);
      thread_->objects_made = (thread_->objects_made + count) % action.count;
      if (thread_->objects_made > 0) come_back_to_this_step();
    } else {
      data_.run(action);
    }
  }

  static std::uint64_t objects_per_turn(const step::New& action) {
    return divide_up(bytes_per_turn, action.length.high + 32);
  }
  static std::uint64_t objects_per_turn(const auto& /*action*/) { return 1; }

  void run(const step::LoadClasses& load) {
    link(unlinked_.of_class_loader);
    data_.run(load);
  }

  void run(const step::Clear& clear) {
    thread_->steps += data_.size_of(clear.variable);
    data_.run(clear);
  }

  void run(const step::Loop& loop) {
    if (loop.times == 0) return;
    enter(loop.body, step_);
    const bool extended = loop.extendable && vm_.config.until != never;
    thread_->frame.passes_left = extended ? step::Loop::forever : loop.times;
    thread_->frame.pass_began = thread_->steps;
    thread_->frame.recipe = recipe_for(loop);
    if (loop.duration != never && !extended) thread_->frame.deadline = mutator_.poll() + loop.duration;
  }

  void run(const step::Chance& chance) {
    enter(mutator_.random.comes_true(Random::Odds::of(chance.probability)) ? chance.then : chance.otherwise);
  }
  void run(const step::SinceJdk& since) { enter(since.steps_for(data_.jdk_version())); }
  void run(const step::Scope& scope) { enter(scope.body, step_); }
  void run(const step::Try& attempt) { enter(attempt.body, step_); }

  Nanos draw(const step::Sleep& sleep) {
    return sleep.time +
           (sleep.extra_milliseconds > 0 ? mutator_.random.below(sleep.extra_milliseconds + 1) * millisecond : 0);
  }

  void run(const step::Sleep& sleep) {
    link(unlinked_.of_sleep);
    const Nanos time = draw(sleep);
    if (time > 0) note_activity();
    end_turn(mutator_.poll() + (time > 0 ? time + prices::sleep_overshoot : microsecond));
  }

  void run(const step::Critical& critical) {
    const Nanos time = draw(critical.stay);
    const Nanos end = mutator_.poll() + time;
    vm_.hold_collections_until(end);
    if (time >= least_activity) note_activity();
    end_turn(end);
  }

  void run(const step::Rate& rate) {
    link(unlinked_.of_service);
    std::unique_ptr<ServicePhase>& service = thread_->service;
    if (!service) service = std::make_unique<ServicePhase>(rate, mutator_, mortals_, service_random_);
    const Nanos next = service->serve();
    if (service->finished()) {
      service.reset();
    } else {
      come_back_to_this_step();
    }
    if (rate.duration >= least_activity) note_activity();
    // A thread that has fallen behind must not keep the others from their turns.
    end_turn(std::max(next, vm_.now()), next <= vm_.now());
  }

  void run(const step::Gc& gc) {
    constexpr std::array all{causes::system_gc, causes::heap_inspection, causes::heap_dump, causes::diagnostic_command,
                             causes::jvmti};
    const Nanos start = mutator_.poll();
    mortals_.expire();
    mutator_.collect(all[static_cast<std::size_t>(gc.cause)]);
    if (vm_.now() > start) note_activity();
  }

  void run(const step::Say& say) { mutator_.say(say.text.english, say.text.chinese); }
  void run(const step::Check& claims) { check(claims, scenario_, data_, mutator_); }

  void run(const step::Print& print) {
    std::string text;
    for (const auto& [words, list] : print.pieces) text += list ? words + std::to_string(data_.size_of(*list)) : words;
    for (std::size_t start = 0, end = 0; end != text.npos; start = end + 1) {
      end = text.find('\n', start);
      mutator_.print(std::string_view{text}.substr(start, end - start));
    }
    link(unlinked_.of_print);
    note_activity();
    end_turn(vm_.now() + printing_a_line);
  }

  const Scenario& scenario_;
  Mutator& mutator_;
  Vm& vm_;
  Random service_random_;  ///< A service's draws leave the program's own as they are in Java.
  FirstUses unlinked_ = runtime_profile(vm_.config.jdk).first_use;
  ProgramData data_;
  Mortals mortals_;
  Scheduler scheduler_;
  std::map<std::pair<const step::Loop*, unsigned>, HotLoop> recipes_;  ///< By loop and thread.
  ProgramThread* thread_ = nullptr;
  ProgramThread* joining_ = nullptr;
  const Step* step_ = nullptr;
  std::uint64_t last_step_of_turn_ = 0;
  Bytes allocated_before_ = 0;
  bool turn_is_over_ = false;
};

}  // namespace

void run_program(const Scenario& scenario, Mutator& mutator) { Interpreter{scenario, mutator}.run_all(); }

}  // namespace gcsim
