"""The boxes that earn their marks though they are left blank."""

from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following


def spare_boxes(following: Following) -> set[str]:
    """The ids of the boxes left over at the end of a list. They count only if some cluster is right or explained."""
    key, findings = following.script.derivation.values, following.findings.values()
    listed = [found for found in findings if found.step.may_be_spare]
    needed = [found for found in listed if key.get(found.step.id)] or findings
    if not any(found.is_right or found.explanations for found in needed) and not has_nothing_to_list(following):
        return set()
    if following.method.is_suspect and not all(found.is_right for found in needed):
        return set()
    unused = (found.step for found in listed if found.outcome == "blank" or says_it_is_spare(found))
    # One that the key fills is spare only once the student has listed all the clusters that their own work gives.
    written = {found.response.typed for found in listed if found.response}
    is_whole = all(found.step.value in written for found in listed if found.step.value and found.outcome != "slip")
    return {step.id for step in unused if not key[step.id] or (is_whole and not step.value)}


def has_nothing_to_list(following: Following) -> bool:
    """Whether the student's own earlier answers leave no cluster, where the key has some."""
    listed = [found.step for found in following.findings.values() if found.step.may_be_spare]
    return any(following.script.derivation.values[step.id] for step in listed) and not any(
        step.value for step in listed
    )


def says_it_is_spare(found: Finding) -> bool:
    """Whether the answer is rightly `none`, which earns what a blank there would."""
    return found.step.may_be_spare and found.outcome == "correct" and not (found.response and found.response.typed)


def boxes_after_convergence(following: Following) -> set[str]:
    """The ids of the blank or `same` boxes in rounds after the student's run ended, if they worked its last round."""
    findings, own = following.findings, following.own

    def is_skipped(found: Finding) -> bool:
        is_same = found.outcome == "slip" and found.step.id in following.script.same_as_before
        return found.outcome == "blank" or is_same

    def in_last_round(found: Finding) -> str | None:
        """The id of the latest box like it within the student's run, or of a step that the run does not have."""
        id = found.step.previous
        while id in own and (id not in findings or following.is_after_convergence(own[id])):
            id = own[id].previous
        return id

    later = [found for found in findings.values() if following.is_after_convergence(found.step)]
    if not later:
        return set()
    # A run also ends at once if nothing is ever worked afresh.
    causes = [findings[id] for id in following.behind.get(later[0].step.converged_before or "", ())]
    if sum(is_skipped(cause) or cause.skips_work for cause in causes) > 1:
        return set()
    earlier = {found.step.id: in_last_round(found) for found in later}
    without_counterpart = {id for id, other in earlier.items() if other and other not in own}
    worked = {id: findings[other] for id, other in earlier.items() if other in findings}
    worked = {id: last for id, last in worked.items() if not is_skipped(last)}
    sound = sum(last.outcome != "slip" or bool(last.explanations) for last in worked.values())
    if not sound or 2 * sound < len(later) - len(without_counterpart):
        return set()
    return {id for id in (*worked, *without_counterpart) if is_skipped(findings[id])}
