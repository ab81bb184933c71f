using System;

namespace Goap
{
    public enum Status
    {
        /// <summary>A cheapest plan. It has no steps if the goal already holds.</summary>
        Found,
        /// <summary>Proved: no plan exists.</summary>
        Impossible,
        /// <summary>The pool of nodes is full. A plan may or may not exist.</summary>
        Limit,
        /// <summary>A sliced solve has more to do.</summary>
        Searching,
    }

    /// <summary>Finds cheapest plans. Use each from one thread at a time.</summary>
    public sealed class Planner : IDisposable
    {
        readonly Domain domain;
        readonly Native.Handle handle;

        /// <summary>Starts from the declared facts, with no goal. With a role, it uses only that role's actions.</summary>
        public Planner(Domain domain, string role = null, int maxNodes = 65536)
        {
            this.domain = domain;
            IntPtr pointer;
            Native.Check(Native.goap_planner_create(domain.Handle, Native.Utf8(role), Native.Size(maxNodes), out pointer));
            handle = new Native.Handle(pointer, Native.goap_planner_free);
        }

        /// <summary>Changes facts from text, such as "Sick = true; Position = Home".</summary>
        public void Set(string effects)
        {
            Native.Check(Native.goap_planner_set(handle, Native.Utf8(effects)));
        }

        public void Set(string variable, int value)
        {
            Native.Check(Native.goap_planner_set_value(handle, Native.Utf8(variable), value));
        }

        public void Set(string variable, bool value)
        {
            Set(variable, value ? 1 : 0);
        }

        /// <summary>A truth is 0 or 1.</summary>
        public int Get(string variable)
        {
            int value;
            Native.Check(Native.goap_planner_get_value(handle, Native.Utf8(variable), out value));
            return value;
        }

        /// <summary>As the language spells it: "10", "true", "Home".</summary>
        public string GetText(string variable)
        {
            IntPtr text;
            Native.Check(Native.goap_planner_get_text(handle, Native.Utf8(variable), out text));
            return Native.Text(text);
        }

        /// <summary>Adds conditions such as "Money >= 100"; or applies a named Goal's Sets and adds its Wants.</summary>
        public void Want(string conditionsOrGoal)
        {
            Native.Check(Native.goap_planner_want(handle, Native.Utf8(conditionsOrGoal)));
        }

        public void ClearGoal()
        {
            Native.Check(Native.goap_planner_clear_goal(handle));
        }

        /// <summary>Overrides an action's cost, to add travel for instance, until ResetCosts.</summary>
        public void SetCost(string action, int cost)
        {
            Native.Check(Native.goap_planner_set_cost(handle, Native.Utf8(action), cost));
        }

        /// <summary>Leaves an action out until ResetCosts.</summary>
        public void Forbid(string action)
        {
            Native.Check(Native.goap_planner_forbid(handle, Native.Utf8(action)));
        }

        public void ResetCosts()
        {
            Native.Check(Native.goap_planner_reset_costs(handle));
        }

        public Status Solve()
        {
            return (Status)Native.Check(Native.goap_planner_solve(handle));
        }

        /// <summary>Starts a solve that Resume then runs in slices.</summary>
        public void Begin()
        {
            Native.Check(Native.goap_planner_begin(handle));
        }

        public Status Resume(int expansions)
        {
            return (Status)Native.Check(Native.goap_planner_resume(handle, Native.Size(expansions)));
        }

        /// <summary>The names of the last plan's actions.</summary>
        public string[] Steps()
        {
            return domain.Named(Native.Steps((int[] buffer, UIntPtr capacity, out UIntPtr length) =>
                Native.goap_planner_steps(handle, buffer, capacity, out length)));
        }

        public long Cost
        {
            get
            {
                long cost;
                Native.Check(Native.goap_planner_cost(handle, out cost));
                return cost;
            }
        }

        /// <summary>Why the last solve ended without a plan. This searches again, so it is not for every frame.</summary>
        public string Why()
        {
            IntPtr text;
            Native.Check(Native.goap_planner_why(handle, out text));
            return Native.Text(text);
        }

        /// <summary>The facts as text that still loads after the behaviour has changed.</summary>
        public string SaveFacts()
        {
            IntPtr text;
            Native.Check(Native.goap_planner_save_facts(handle, out text));
            return Native.Text(text);
        }

        /// <summary>Returns the saved variables that are gone, or that can no longer hold their value.</summary>
        public string[] LoadFacts(string text)
        {
            IntPtr dropped;
            Native.Check(Native.goap_planner_load_facts(handle, Native.Utf8(text), out dropped));
            return Native.Lines(dropped);
        }

        public void Dispose()
        {
            handle.Dispose();
        }
    }
}
