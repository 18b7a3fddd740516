<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Scores\Paging;
use MediaWiki\Html\Html;
use MediaWiki\Message\Message;
use StatusValue;

/** Special:MaintainFAQ, with a subpage for each tool. */
class SpecialMaintainFaq extends FaqPage {

	/** @var array<string,Tool> */
	private readonly array $tools;

	public function __construct(
		MergeTool $duplicates,
		RetireTool $retire,
		SearchTool $searches,
		UnreachedTool $unreached,
		AdoptTool $adopt,
		RoundTool $round
	) {
		parent::__construct( 'MaintainFAQ', self::MAINTAIN );
		$this->tools = [
			'duplicates' => $duplicates,
			'retire' => $retire,
			'retired' => $retire->reversed(),
			'searches' => $searches,
			'unreached' => $unreached,
			'adopt' => $adopt,
			'round' => $round,
		];
	}

	protected function content( string $subPage, ListRenderer $view ): string {
		$name = isset( $this->tools[$subPage] ) ? $subPage : array_key_first( $this->tools );
		$tool = $this->tools[$name];
		$request = $this->getRequest();
		$this->getOutput()->addBacklinkSubtitle( self::getTitleFor( 'FAQ' ) );
		$outcome = '';
		if ( $tool instanceof ActingTool && $request->wasPosted() ) {
			$status = $this->submit( fn () => $this->act( $tool ) );
			if ( $status->isOK() ) {
				$this->getOutput()->redirect( $this->getPageTitle( $name )->getFullURL( $status->getValue() ), '303' );
				return '';
			}
			$outcome = $this->problems( $status );
		} elseif ( $tool instanceof ActingTool && $request->getCheck( 'done' ) ) {
			$outcome = Html::successBox( $this->msg( "footpath-demand-done-$name" )->parse() );
		}
		return $view->choices( 'footpath-faq-tabs', 'footpath-demand-tools', $this->tabs( $name ) )
			. $outcome
			. $this->msg( "footpath-demand-intro-$name" )->parseAsBlock()
			. $tool->html( $view, Paging::fromRequest( $request, self::DEFAULT_LIMIT ) );
	}

	private function act( ActingTool $tool ): StatusValue {
		return $this->getAuthority()->getBlock()?->isSitewide()
			? StatusValue::newFatal( 'footpath-demand-blocked' )
			: $tool->act( $this->getContext() );
	}

	/** @inheritDoc */
	protected function getSubpagesForPrefixSearch(): array {
		return array_keys( $this->tools );
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-demand-maintain-title' );
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'maintenance';
	}
}
